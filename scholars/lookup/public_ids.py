"""The ids that commands and exports show: as given, and qualified only where sources clash."""

from collections import Counter
from collections.abc import Iterable

from scholars.database.bulk import among
from scholars.models import Paper, Scholar, ScholarId, SourceRecord
from scholars.records import QUALIFIER
from scholars.works.work import DERIVED_SOURCE


def record_ids() -> dict[int, str]:
    return qualify(SourceRecord.objects.values_list("pk", "source", "local_id"))


def paper_ids(pks: Iterable[int] | None = None) -> dict[int, str]:
    """Of all works, or of these. A work goes by the id of its leading record, and a derived one by
    its DOI or else its number."""
    papers = Paper.objects.works()
    records = SourceRecord.objects.all()
    if pks is not None:
        papers = papers.filter(among("pk", pks))
        records = records.filter(local_id__in=papers.values("local_id"))
    uses = Counter(records.values_list("local_id", flat=True))
    recorded = qualify(papers.recorded().values_list("pk", "source", "local_id"), uses)
    return recorded | {
        pk: f"{DERIVED_SOURCE}{QUALIFIER}{local_id}" if local_id in uses else local_id
        for pk, local_id in papers.derived().values_list("pk", "local_id")
    }


def scholar_ids() -> dict[int, str]:
    """A person's first id from a source, else their ORCID, else one of Collegia's own.

    Those who have opted out have none.
    """
    people = Scholar.objects.values_list("pk", "orcid")
    given = {pk: ("collegia", orcid or f"person-{pk}") for pk, orcid in people}
    ids = ScholarId.objects.order_by("-pk").values_list("scholar", "source", "local_id")
    given.update({pk: (source, local_id) for pk, source, local_id in ids})
    unlisted = set(Scholar.objects.filter(opted_out=True).values_list("pk", flat=True))
    return qualify((pk, *given[pk]) for pk in given if pk not in unlisted)


def qualify(
    given: Iterable[tuple[int, str, str]], uses: Counter[str] | None = None
) -> dict[int, str]:
    """`uses` counts the sources that have each id, where these rows are not all there are."""
    rows = list(given)
    uses = uses or Counter(local_id for _, _, local_id in rows)
    return {
        pk: local_id if uses[local_id] == 1 else f"{source}{QUALIFIER}{local_id}"
        for pk, source, local_id in rows
    }
