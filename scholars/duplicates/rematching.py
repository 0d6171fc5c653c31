"""Judge a pair of stored records, by their history as well as by what they now say."""

from typing import NamedTuple

from scholars.duplicates.algorithms.matching import Finding, match
from scholars.duplicates.algorithms.normalised import NormalisedRecord
from scholars.models import Paper
from scholars.records.sameness import MADE_UP, same_work

# What this needs of a record, beside the fields that are compared.
HISTORY = ("source", "local_id", "other_titles", "corrected", "paper", "paper__status")
# Too little to ask staff about, unless one of the two has been withdrawn.
SAME_TITLE = "same title"
WEAKEST_FIRST = (Finding.DIFFERENT, SAME_TITLE, Finding.DOUBTFUL, Finding.VERSION, Finding.SURE)


class Judgement(NamedTuple):
    finding: str
    strength: int


def forms_of(record: NormalisedRecord) -> list[NormalisedRecord]:
    """The record under its own title, and under each other that it or its work has had."""
    return [
        record,
        *(NormalisedRecord({**record.fields, "title": t}) for t in record.fields["other_titles"]),
    ]


def judge(first: NormalisedRecord, second: NormalisedRecord, *, was_sure: bool) -> Judgement:
    found = match(first, second)
    findings: list[str] = [found.finding]
    if was_sure and stay_together(first, second):
        findings.append(Finding.SURE)
    if found.finding != Finding.SURE and may_be_one_item(first, second):
        findings += [match(a, b).finding for a in forms_of(first) for b in forms_of(second)]
        if have_one_id(first, second):
            findings.append(Finding.SURE)
        if not found.conflicting:
            findings.append(SAME_TITLE)
    return Judgement(max(findings, key=WEAKEST_FIRST.index), found.strength)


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


def stay_together(first: NormalisedRecord, second: NormalisedRecord) -> bool:
    """A correction leaves a stale copy behind, which is no less a copy. Nor may any change let a
    record out from under a withdrawal or a retraction."""
    if first.fields["paper"] != second.fields["paper"]:
        return False
    if first.fields["paper__status"] != Paper.Status.PUBLIC:
        return True
    is_corrected = bool(first.fields["corrected"] or second.fields["corrected"])
    return is_corrected and may_be_one_item(first, second)
