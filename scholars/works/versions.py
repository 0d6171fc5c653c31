"""Look up a work's copies and versions."""

from scholars.duplicates.algorithms.grouping import Groups
from scholars.models import Pair, Paper, SourceRecord
from scholars.works.work import Work


def version_links(among: list[int] | None = None) -> list[tuple[int, int]]:
    """Pairs of works: all, or those that are linked through these records."""
    pairs = Pair.objects.all() if among is None else Pair.objects.of(among)
    linked = pairs.filter(standing=Pair.Standing.VERSIONS)
    return list(linked.values_list("first__paper", "second__paper"))


def version_groups() -> list[list[int]]:
    """The works that are versions of each other."""
    versions = Groups()
    for link in version_links():
        versions.join(*link)
    return [sorted(works) for works in versions.all()]


def copies_and_versions(paper: Paper) -> tuple[list[SourceRecord], list[Paper]]:
    """Those that anyone may see."""
    own = paper.records.values("pk")
    if not Pair.objects.of(own).exists():  # as for nearly every paper
        return [], []
    work = Work(paper, [], list(paper.records.order_by("pk")))
    lead = work.lead
    copies = [record for record in work.public_records if record is not lead]
    links = version_links([record.pk for record in work.records])
    others = {pk for link in links for pk in link} - {paper.pk}
    return copies, list(Paper.objects.visible().filter(pk__in=others).newest_first())
