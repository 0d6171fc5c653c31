"""Who cites a paper here."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Window

from scholars.citations.links import works_citing
from scholars.database.bulk import among
from scholars.models import Paper, Scholar
from scholars.models.papers import LISTED, is_ours

SHOWN_PAPERS = 10
SHOWN_COLLEAGUES = 12


class Citers(NamedTuple):
    total: int
    papers: list[Paper]  # the newest
    colleagues: Sequence[tuple[Scholar, int]]  # who cite it most, each with their number of papers
    has_more_colleagues: bool


def citers_of(paper: Paper) -> Citers | None:
    citing = works_citing(paper.pk)
    ours = Paper.objects.ours().filter(among("pk", citing)).newest_first().only(*LISTED)
    newest = list(ours.annotate(total=Window(Count("pk")))[:SHOWN_PAPERS]) if citing else []
    if not newest:
        return None
    authors = (
        Scholar.objects.researchers()
        .filter(
            among("authorships__paper", citing),
            is_ours("authorships__paper__"),
            authorships__advisor=False,
            ours=True,
        )
        .annotate(citing=Count("authorships__paper", distinct=True))
        .order_by("-citing", "-paper_count", "pk")
    )
    colleagues = [(scholar, scholar.citing) for scholar in authors[: SHOWN_COLLEAGUES + 1]]
    return Citers(
        total=newest[0].total,
        papers=list(newest),
        colleagues=colleagues[:SHOWN_COLLEAGUES],
        has_more_colleagues=len(colleagues) > SHOWN_COLLEAGUES,
    )
