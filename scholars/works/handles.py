"""Keep the index of handles true to the works."""

from collections.abc import Iterable

from keywords.runtime.batches import batched
from scholars.database.bulk import insert_rows
from scholars.models import Handle
from scholars.records.fields import Fields
from scholars.records.identifiers import handles_in
from scholars.works.work import Work


def handles_of(fields: Fields) -> set[str]:
    links = [*fields.get("identifiers", ()), fields.get("url"), fields.get("doi")]
    return handles_in(filter(None, links))


def add_handles(rows: Iterable[tuple[int, str]]) -> None:
    """Each row has a work's key and one of its handles."""
    insert_rows(Handle, ["paper_id", "name"], rows)


def index_works(works: list[Work]) -> None:
    """A work is also found by what its copies say. Every DOI is a handle too."""
    for pks in batched(row.pk for work in works for row in work.rows):
        Handle.objects.filter(paper__in=pks).delete()
    rows = []
    for work in works:
        names = handles_of(work.paper.described())
        if len(work.shown_records) > 1:
            for record in work.shown_records:
                names |= handles_of(record.described()) | {record.doi.lower()}
        rows += [(work.paper.pk, name) for name in sorted(names) if name]
    add_handles(rows)
