"""The desk's trays for duplicates."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from django.db.models import QuerySet

from collegia.pages.desk.trays import REOPEN, Action, Tray
from keywords.search.highlighting import Piece, pieces
from scholars.duplicates.cards import Card
from scholars.duplicates.folding import decide_pairs
from scholars.duplicates.matching import Finding, Match, match
from scholars.identity.names import fold
from scholars.models import Pair, Paper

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
    papers: list[Paper]
    rows: list[Row]
    agreeing: list[str]
    conflicting: list[str]
    caveat: str


def shown_text(paper: Paper, field: str) -> str:
    text = ", ".join(paper.author_names) if field == "authors" else str(getattr(paper, field) or "")
    return text[:SHOWN_TEXT] + " …" * (len(text) > SHOWN_TEXT)


def marked_differences(first: str, second: str) -> list[list[Piece]]:
    """Each text, with the words that the other lacks marked. Case and punctuation do not count."""
    texts = first, second
    words = [list(WORD.finditer(text)) for text in texts]
    left, right = ([fold(word[0]) for word in own] for own in words)
    spans: tuple[list[tuple[int, int]], ...] = [], []
    for change, *bounds in SequenceMatcher(None, left, right, autojunk=False).get_opcodes():
        for own, found, start, end in zip(words, spans, bounds[::2], bounds[1::2], strict=True):
            if change != "equal" and start < end and all(texts):
                found.append((own[start].start(), own[end - 1].end()))
    return [pieces(text, found) for text, found in zip(texts, spans, strict=True)]


def caveat(pair: Pair, found: Match) -> str:
    """Why the pair does not stand as its own fields, or its verdict, would have it."""
    together = len({paper.duplicate_of_id or paper.pk for paper in (pair.first, pair.second)}) == 1
    if pair.verdict == Pair.Verdict.SAME and not together:
        return "They are not folded: one is off the site, or another decision keeps them apart."
    if not pair.verdict and together and found.finding != Finding.SURE:
        return "They are joined by way of a third record."
    if not pair.verdict and not together and found.finding == Finding.SURE:
        return "They match, but one also matches a record that the other cannot be."
    return ""


def item(pair: Pair) -> Item:
    papers = sorted([pair.first, pair.second], key=lambda paper: paper.duplicate_of_id is not None)
    texts = {name: [shown_text(paper, name) for paper in papers] for name in LABELS}
    rows = [Row(LABELS[n], marked_differences(*own)) for n, own in texts.items() if any(own)]
    found = match(*(Card(paper.as_shown()) for paper in papers))
    agreeing, conflicting = (
        ["DOI" if name == "doi" else name for name in names]
        for names in (found.agreeing, found.conflicting)
    )
    return Item(pair.pk, pair, papers, rows, agreeing, conflicting, caveat(pair, found))


class Pairs(Tray):
    template = "desk/pair.html"

    def items(self, rows: list[Pair]) -> list[Item]:
        papers = Paper.objects.in_bulk([pk for pair in rows for pk in pair.ends])
        for pair in rows:
            pair.first, pair.second = (papers[pk] for pk in pair.ends)
        return [item(pair) for pair in rows]

    def decide(self, verdicts: dict[int, str]) -> dict[int, str]:
        return decide_pairs(verdicts)


class Doubtful(Pairs):
    slug, title, awaits_staff = "doubtful", "Doubtful", True
    lead = "Records that may be one work, the likeliest first. Both are shown until you decide."
    actions = [SAME, VERSIONS, DIFFERENT]

    def rows(self) -> QuerySet[Pair]:
        return Pair.objects.filter(standing=Pair.Standing.OPEN).order_by("-strength", "pk")


class Folded(Pairs):
    slug, title, actions = "folded", "Folded", [VERSIONS, DIFFERENT]
    lead = "Each copy beside the record that stands for it, the latest first. Both are stored."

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


TRAYS: list[Tray] = [Doubtful(), Folded(), Versions(), Decided()]
