"""Keep what OpenAlex has found as outside works."""

from collections.abc import Iterable

from scholars.citations.outside import store_outside_works
from scholars.database.locks import lock
from scholars.protocols.openalex_lookup import FoundWork
from scholars.records import Record


def outside_record(work: FoundWork) -> Record | None:
    """With no more than a page shows of a stranger's paper."""
    record = work.record()
    if record:
        for author in record.authors:
            author.affiliation = ""
    return record


def store(works: Iterable[FoundWork]) -> dict[str, int | None]:
    """Gives each one's paper by OpenAlex's id, or None if it is off the site here."""
    records = {work.id: record for work in works if (record := outside_record(work))}
    if not records:
        return {}
    with lock("records"):
        return dict(zip(records, store_outside_works(records.values()), strict=True))
