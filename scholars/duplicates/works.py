"""Look up the other records of a work: its copies and its versions."""

from django.db.models.functions import Coalesce

from scholars.duplicates.grouping import Groups
from scholars.models import Pair, Paper


def lead_of(paper: str) -> Coalesce:
    """In a query, the pk that stands for the paper in this field: its lead's, or its own."""
    return Coalesce(f"{paper}__duplicate_of", paper)


def version_links(among: list[int] | None = None) -> list[tuple[int, int]]:
    """Pairs of leads: all, or those that are linked through these records."""
    pairs = Pair.objects.all() if among is None else Pair.objects.of(among)
    linked = pairs.filter(standing=Pair.Standing.VERSIONS)
    return list(linked.values_list(lead_of("first"), lead_of("second")))


def version_groups() -> list[list[int]]:
    """The leads of each work that has several versions."""
    versions = Groups()
    for link in version_links():
        versions.join(*link)
    return [sorted(leads) for leads in versions.all()]


def copies_and_versions(paper: Paper) -> tuple[list[Paper], list[Paper]]:
    if not Pair.objects.of([paper.pk]).exists():  # as for nearly every paper
        return [], []
    copies = list(paper.copies.admitted().order_by("pk"))
    links = version_links([paper.pk, *(copy.pk for copy in copies)])
    others = {pk for link in links for pk in link} - {paper.pk}
    return copies, list(Paper.objects.visible().filter(pk__in=others).newest_first())
