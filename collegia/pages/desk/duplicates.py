"""The desk's review lists for duplicates."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, When

from collegia.pages.desk.review_lists import REOPEN, Action, ReviewList
from keywords.search.highlighting import Piece, pieces
from keywords.text.normalising import normalise
from scholars.duplicates.algorithms.matching import Finding, Match, match
from scholars.duplicates.algorithms.normalised import NormalisedRecord
from scholars.duplicates.rematching import PARTED
from scholars.models import Pair, Paper, SourceRecord
from scholars.works.editing import decide_pairs

SHOWN_TEXT = 400  # characters of a field
WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")
LABELS = {
    "title": "Title",
    "authors": "Authors",
    "year": "Year",
    "type": "Type",
    "venue": "Venue",
    "volume": "Volume",
    "issue": "Issue",
    "pages": "Pages",
    "doi": "DOI",
    "abstract": "Abstract",
}
SAME = Action(Pair.Verdict.SAME.value, Pair.Verdict.SAME.label, "s")
VERSIONS = Action(Pair.Verdict.VERSIONS.value, Pair.Verdict.VERSIONS.label, "v")
DIFFERENT = Action(Pair.Verdict.DIFFERENT.value, Pair.Verdict.DIFFERENT.label, "d")


class Row(NamedTuple):
    label: str
    cells: list[list[Piece]]


class Item(NamedTuple):
    pk: int
    pair: Pair
    records: list[SourceRecord]
    rows: list[Row]
    agreeing: list[str]
    conflicting: list[str]
    caveat: str


def shown_text(record: SourceRecord, field: str) -> str:
    if field == "authors":
        text = ", ".join(record.author_names)
    else:
        text = str(getattr(record, field) or "")
    return f"{text[:SHOWN_TEXT]} …" if len(text) > SHOWN_TEXT else text


def marked_differences(first: str, second: str) -> list[list[Piece]]:
    """Each text, with the words that the other lacks marked. Case and punctuation do not count."""
    if not (first and second):
        return [pieces(first, []), pieces(second, [])]
    first_words = list(WORD.finditer(first))
    second_words = list(WORD.finditer(second))
    matcher = SequenceMatcher(
        a=[normalise(word.group()) for word in first_words],
        b=[normalise(word.group()) for word in second_words],
        autojunk=False,
    )
    first_spans = []
    second_spans = []
    for change, first_start, first_end, second_start, second_end in matcher.get_opcodes():
        if change in ("replace", "delete"):
            first_spans.append(span_of(first_words[first_start:first_end]))
        if change in ("replace", "insert"):
            second_spans.append(span_of(second_words[second_start:second_end]))
    return [pieces(first, first_spans), pieces(second, second_spans)]


def span_of(words: list[re.Match[str]]) -> tuple[int, int]:
    return words[0].start(), words[-1].end()


def caveat(pair: Pair, found: Match) -> str:
    """Why the pair does not stand as its own fields, or its verdict, would have it."""
    together = pair.first.paper_id == pair.second.paper_id
    reasons = {record.paper.hidden_because for record in (pair.first, pair.second)}
    if Paper.HiddenBecause.DOUBTFUL in reasons and not pair.verdict:
        return "One is withdrawn, so the other waits out of sight until you decide."
    if pair.finding == PARTED and not (pair.verdict or together):
        return "They were folded, until a source corrected its record."
    if pair.verdict == Pair.Verdict.SAME and not together:
        return "They are not folded: another decision keeps them apart."
    if not pair.verdict and together and found.finding != Finding.SURE:
        return "They are joined by an id, an earlier wording or a third record."
    if not pair.verdict and not together and found.finding == Finding.SURE:
        return "They match, but one also matches a record that the other cannot be."
    return ""


def item(pair: Pair) -> Item:
    records = sorted([pair.first, pair.second], key=lambda record: record.pk != record.paper_id)
    rows = []
    for field, label in LABELS.items():
        first, second = (shown_text(record, field) for record in records)
        if first or second:
            rows.append(Row(label, marked_differences(first, second)))
    found = match(*(NormalisedRecord(record.described()) for record in records))
    agreeing = in_words(found.agreeing)
    conflicting = in_words(found.conflicting)
    return Item(pair.pk, pair, records, rows, agreeing, conflicting, caveat(pair, found))


def in_words(fields: Iterable[str]) -> list[str]:
    return ["DOI" if field == "doi" else field for field in fields]


class Pairs(ReviewList):
    template = "desk/pair.html"

    def items(self, rows: list[Pair]) -> list[Item]:
        ends = [pk for pair in rows for pk in pair.ends]
        records = SourceRecord.objects.select_related("paper").in_bulk(ends)
        for pair in rows:
            pair.first, pair.second = (records[pk] for pk in pair.ends)
        return [item(pair) for pair in rows]

    def decide(self, verdicts: dict[int, str]) -> dict[int, str]:
        return decide_pairs(verdicts)


class Doubtful(Pairs):
    slug = "doubtful"
    title = "Doubtful"
    awaits_staff = True
    lead = (
        "Records that may be one work. Both are shown until you decide, unless one is withdrawn: "
        "such pairs come first, and then the likeliest."
    )
    actions = [SAME, VERSIONS, DIFFERENT]

    def rows(self) -> QuerySet[Pair]:
        waiting = Paper.objects.hidden_because(Paper.HiddenBecause.DOUBTFUL)
        urgency = Case(
            When(Q(first__paper__in=waiting) | Q(second__paper__in=waiting), then=0), default=1
        )
        is_ours = Q(first__paper__outside=False) | Q(second__paper__outside=False)
        pairs = Pair.objects.filter(is_ours, standing=Pair.Standing.OPEN)
        return pairs.order_by(urgency, "-strength", "pk")


class Folded(Pairs):
    slug = "folded"
    title = "Folded"
    actions = [VERSIONS, DIFFERENT]
    lead = "Each copy beside its work’s first record, the latest first. Both are stored."

    def rows(self) -> QuerySet[Pair]:
        return Pair.objects.filter(standing=Pair.Standing.FOLDED).order_by("-pk")


class Versions(Pairs):
    slug = "versions"
    title = "Versions"
    actions = [SAME, DIFFERENT]
    lead = "Such as a preprint and its article. Each keeps its page, and a feed offers only one."

    def rows(self) -> QuerySet[Pair]:
        return Pair.objects.filter(standing=Pair.Standing.VERSIONS).order_by("-pk")


class Decided(Pairs):
    slug = "decided-pairs"
    title = "Decided"
    actions = [REOPEN]
    lead = "Your decisions. Taking one back leaves the pair to the rules again."

    def rows(self) -> QuerySet[Pair]:
        return Pair.objects.exclude(verdict="").order_by("-pk")


REVIEW_LISTS: list[ReviewList] = [Doubtful(), Folded(), Versions(), Decided()]
