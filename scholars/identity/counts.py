from collections.abc import Iterable

from django.db.models import Count, Exists, OuterRef, Subquery
from django.db.models.functions import Coalesce

from keywords.batches import batched
from scholars.models import Authorship, Paper, Scholar


def recount_papers(scholar_pks: Iterable[int]) -> None:
    """The count decides who has a page, so it must fall the moment that a paper is hidden."""
    counts = (
        Authorship.objects.filter(scholar=OuterRef("pk"), advisor=False)
        .filter(Exists(Paper.objects.visible().filter(pk=OuterRef("paper"), outside=False)))
        .values("scholar")
        .annotate(count=Count("paper", distinct=True))
        .values("count")
    )
    for pks in batched(scholar_pks):
        Scholar.objects.filter(pk__in=pks).update(paper_count=Coalesce(Subquery(counts), 0))


def recount_authors_of(paper_pks: Iterable[int]) -> None:
    for pks in batched(paper_pks):
        recount_papers(
            set(Authorship.objects.filter(paper__in=pks).values_list("scholar", flat=True))
        )
