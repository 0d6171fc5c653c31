"""The desk's review lists for duplicates."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, When

from collegia.pages.desk.review_lists import REOPEN, Action, ReviewList
from keywords.search.highlighting import Piece, pieces
from keywords.text.normalising import normalise
from scholars.duplicates.algorithms.matching import Finding, Match, match
from scholars.duplicates.algorithms.normalised import NormalisedRecord
from scholars.models import Pair, Paper, SourceRecord
from scholars.works.editing import decide_pairs

SHOWN_TEXT = 400  # characters of a field
WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")
LABELS = {name: name.title() for name in ("title", "authors", "year", "type", "venue", "volume")}
LABELS |= {"issue": "Issue", "pages": "Pages", "doi": "DOI", "abstract": "Abstract"}
SAME, VERSIONS, DIFFERENT = (
    Action(verdict.value, verdict.label, key)
    for verdict, key in zip(Pair.Verdict, "svd", strict=True)
)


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
    text = (
        ", ".join(record.author_names) if field == "authors" else str(getattr(record, field) or "")
    )
    return text[:SHOWN_TEXT] + " …" * (len(text) > SHOWN_TEXT)


def marked_differences(first: str, second: str) -> list[list[Piece]]:
    """Each text, with the words that the other lacks marked. Case and punctuation do not count."""
    texts = first, second
    words = [list(WORD.finditer(text)) for text in texts]
    left, right = ([normalise(word[0]) for word in own] for own in words)
    spans: tuple[list[tuple[int, int]], ...] = [], []
    for change, *bounds in SequenceMatcher(None, left, right, autojunk=False).get_opcodes():
        for own, found, start, end in zip(words, spans, bounds[::2], bounds[1::2], strict=True):
            if change != "equal" and start < end and all(texts):
                found.append((own[start].start(), own[end - 1].end()))
    return [pieces(text, found) for text, found in zip(texts, spans, strict=True)]


def caveat(pair: Pair, found: Match) -> str:
    """Why the pair does not stand as its own fields, or its verdict, would have it."""
    together = pair.first.paper_id == pair.second.paper_id
    reasons = {record.paper.hidden_because for record in (pair.first, pair.second)}
    if Paper.HiddenBecause.DOUBTFUL in reasons and not pair.verdict:
        return "One is withdrawn, so the other waits out of sight until you decide."
    if pair.verdict == Pair.Verdict.SAME and not together:
        return "They are not folded: another decision keeps them apart."
    if not pair.verdict and together and found.finding != Finding.SURE:
        return "They are joined by an id, an earlier wording or a third record."
    if not pair.verdict and not together and found.finding == Finding.SURE:
        return "They match, but one also matches a record that the other cannot be."
    return ""


def item(pair: Pair) -> Item:
    records = sorted([pair.first, pair.second], key=lambda record: record.pk != record.paper_id)
    texts = {name: [shown_text(record, name) for record in records] for name in LABELS}
    rows = [Row(LABELS[n], marked_differences(*own)) for n, own in texts.items() if any(own)]
    found = match(*(NormalisedRecord(record.described()) for record in records))
    agreeing, conflicting = (
        ["DOI" if name == "doi" else name for name in names]
        for names in (found.agreeing, found.conflicting)
    )
    return Item(pair.pk, pair, records, rows, agreeing, conflicting, caveat(pair, found))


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
    slug, title, awaits_staff = "doubtful", "Doubtful", True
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
        return Pair.objects.filter(standing=Pair.Standing.OPEN).order_by(urgency, "-strength", "pk")


class Folded(Pairs):
    slug, title, actions = "folded", "Folded", [VERSIONS, DIFFERENT]
    lead = "Each copy beside its work’s first record, the latest first. Both are stored."

    def rows(self) -> QuerySet[Pair]:
        return Pair.objects.filter(standing=Pair.Standing.FOLDED).order_by("-pk")


class Versions(Pairs):
    slug, title, actions = "versions", "Versions", [SAME, DIFFERENT]
    lead = "Such as a preprint and its article. Each keeps its page, and a feed offers only one."

    def rows(self) -> QuerySet[Pair]:
        return Pair.objects.filter(standing=Pair.Standing.VERSIONS).order_by("-pk")


class Decided(Pairs):
    slug, title, actions = "decided-pairs", "Decided", [REOPEN]
    lead = "Your decisions. Taking one back leaves the pair to the rules again."

    def rows(self) -> QuerySet[Pair]:
        return Pair.objects.exclude(verdict="").order_by("-pk")


REVIEW_LISTS: list[ReviewList] = [Doubtful(), Folded(), Versions(), Decided()]
