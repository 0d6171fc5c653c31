"""The desk's review lists for records that share text with an earlier one."""

from typing import Any, NamedTuple

import numpy as np
from django.db.models import QuerySet
from django.urls import reverse

from collegia.pages.desk.excerpts import excerpt
from collegia.pages.desk.review_lists import REOPEN, UNDECIDED, Action, ReviewList
from keywords.search.highlighting import Piece
from scholars.models import Paper, Reuse
from scholars.reuse.algorithms.ages import day_number, order_is_known
from scholars.reuse.algorithms.shingles import Shingled
from scholars.reuse.findings import current_findings, decided_as, has_author_in_common, set_verdicts

FINE = Action(Reuse.Verdict.FINE, "It is fine", "f")
FOLLOW_UP = Action(Reuse.Verdict.FOLLOW_UP, "Follow up", "o")


class Side(NamedTuple):
    paper: Paper
    text: list[Piece]


class Item(NamedTuple):
    pk: int
    finding: Reuse
    later: Side
    earlier: Side
    order_is_known: bool


def item(finding: Reuse) -> Item:
    shared = np.frombuffer(finding.shingles, np.uint32)
    papers = (finding.paper, finding.source)
    later, earlier = (
        Side(paper, excerpt(paper.abstract, Shingled(paper.abstract).passages(shared)))
        for paper in papers
    )
    days = (day_number(paper.year, paper.date) for paper in papers)
    return Item(finding.pk, finding, later, earlier, order_is_known(*days))


class SharedText(ReviewList):
    template = "desk/reuse.html"
    actions = [FINE, FOLLOW_UP]

    def items(self, rows: list[Reuse]) -> list[Item]:
        whole = Reuse.objects.select_related("paper", "source").annotate(own=has_author_in_common())
        found = whole.in_bulk([row.pk for row in rows])
        return [item(found[row.pk]) for row in rows if row.pk in found]

    def context(self) -> dict[str, Any]:
        return {"link": (reverse("desk-check-text"), "Check a text")}

    def decide(self, verdicts: dict[int, str]) -> dict[int, str]:
        return set_verdicts(verdicts)


class OtherAuthors(SharedText):
    slug = "others-text"
    title = "Others’ text"
    awaits_staff = True
    lead = (
        "Records that share text with one by other authors, the largest share first. Quotations, "
        "definitions and slips in cataloguing all look like this. Only staff see it."
    )

    def rows(self) -> QuerySet[Reuse]:
        return current_findings().filter(~has_author_in_common(), verdict=UNDECIDED)


class SameAuthor(SharedText):
    slug = "own-text"
    title = "Own text"
    awaits_staff = True
    lead = "Records that share text with one by the same author, as theses and papers often do."

    def rows(self) -> QuerySet[Reuse]:
        return current_findings().filter(has_author_in_common(), verdict=UNDECIDED)


class ToFollowUp(SharedText):
    slug = "follow-up"
    title = "To follow up"
    actions = [FINE, REOPEN]
    lead = "Pairs that you have set aside. No one is told, and nothing changes on the site."

    def rows(self) -> QuerySet[Reuse]:
        return decided_as(FOLLOW_UP.verdict)


class LookedAt(SharedText):
    slug = "looked-at"
    title = "Looked at"
    actions = [REOPEN]
    lead = "Pairs that you found to be fine."

    def rows(self) -> QuerySet[Reuse]:
        return decided_as(FINE.verdict)


REVIEW_LISTS: list[ReviewList] = [OtherAuthors(), SameAuthor(), ToFollowUp(), LookedAt()]
