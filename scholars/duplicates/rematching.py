"""Judge a pair of stored records, by their history as well as by what they now say."""

from typing import NamedTuple

from scholars.duplicates.algorithms.agreement import equal
from scholars.duplicates.algorithms.matching import Comparison, Finding, Match, match
from scholars.duplicates.algorithms.normalised import NormalisedRecord
from scholars.models import Paper
from scholars.records.sameness import MADE_UP, same_work

# What this needs of a record, beside the fields that are compared.
HISTORY = (
    "source", "local_id", "outside", "other_titles", "corrected", "withdrawn", "retracted",
    "paper", "paper__status",
)  # fmt: skip
# Too little to ask staff about, unless one of the two has been withdrawn.
SAME_TITLE = "same title"
# Folded until a correction set them apart. One may yet be a stale copy, so it counts as a doubt.
PARTED = "parted"
WEAKEST_FIRST = (
    Finding.DIFFERENT, SAME_TITLE, Finding.DOUBTFUL, PARTED, Finding.VERSION, Finding.SURE,
)  # fmt: skip


class Judgement(NamedTuple):
    finding: str
    strength: int


def forms_of(record: NormalisedRecord) -> list[NormalisedRecord]:
    """The record under its own title, and under each other that it or its work has had."""
    return [
        record,
        *(NormalisedRecord({**record.fields, "title": t}) for t in record.fields["other_titles"]),
    ]


def judge(first: NormalisedRecord, second: NormalisedRecord, earlier: str | None) -> Judgement:
    """`earlier` is what the pair was last found to be."""
    found = match(first, second)
    findings: list[str] = [found.finding]
    is_folded = earlier == Finding.SURE and first.fields["paper"] == second.fields["paper"]
    if found.finding != Finding.SURE and may_be_one_item(first, second):
        findings += of_their_past(first, second, found, is_folded=is_folded)
        if earlier == PARTED:
            findings.append(PARTED)
    finding = max(findings, key=WEAKEST_FIRST.index)
    if are_outside(first, second) and finding != Finding.VERSION:
        # They are too many to ask staff about, so what is not sure stays apart.
        is_sure = finding == Finding.SURE and not are_two_outside_works(first, second)
        finding = Finding.SURE if is_sure else Finding.DIFFERENT
    # No change may let a record out from under a withdrawal or a retraction.
    if is_folded and (is_taken_back(first) or is_taken_back(second)):
        finding = Finding.SURE
    return Judgement(finding, found.strength)


def of_their_past(
    first: NormalisedRecord, second: NormalisedRecord, found: Match, *, is_folded: bool
) -> list[str]:
    """What speaks for two records that do not surely match as they now are."""
    if have_one_id(first, second):
        return [Finding.SURE]
    findings: list[str] = [match(a, b).finding for a in forms_of(first) for b in forms_of(second)]
    if not found.conflicting:
        findings.append(SAME_TITLE)
    corrected = {*first.fields["corrected"], *second.fields["corrected"]}
    if corrected and is_folded:  # a correction leaves a stale copy behind, which is no less a copy
        findings.append(Finding.SURE)
    if corrected & {*found.conflicting, "type"} and Comparison(first, second).plainly_two:
        weakened = PARTED if is_folded else Finding.DOUBTFUL
        return [weakened if finding == Finding.SURE else finding for finding in findings]
    return findings


def may_be_one_item(first: NormalisedRecord, second: NormalisedRecord) -> bool:
    """A source that gives two ids holds two items, and each stands by what it now says."""
    is_made_up = any(record.fields["local_id"].startswith(MADE_UP) for record in (first, second))
    return is_made_up or first.fields["source"] != second.fields["source"]


def have_one_id(first: NormalisedRecord, second: NormalisedRecord) -> bool:
    """As when one export is imported under two source names."""
    record_id = first.fields["local_id"]
    if record_id != second.fields["local_id"]:
        return False
    return same_work(dict(first.fields), dict(second.fields), record_id)


def are_outside(first: NormalisedRecord, second: NormalisedRecord) -> bool:
    return bool(first.fields["outside"] and second.fields["outside"])


def are_two_outside_works(first: NormalisedRecord, second: NormalisedRecord) -> bool:
    """No one looks over the folds of outside records, so there two DOIs are always two works."""
    return are_outside(first, second) and equal(first.doi, second.doi) is False


def is_taken_back(record: NormalisedRecord) -> bool:
    """Its work's status lags behind it, where one import both corrects and withdraws."""
    fields = record.fields
    is_public = fields["paper__status"] == Paper.Status.PUBLIC
    return not is_public or bool(
        fields["retracted"] or (fields["withdrawn"] and not fields["outside"])
    )
