"""Harvest one source: fetch, import, and note how far it has got."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from tempfile import TemporaryFile

from django.conf import settings
from django.db.models import F
from django.utils import timezone
from filelock import Timeout

from keywords.runtime.progress import Progress, silent
from scholars.database.locks import lock
from scholars.harvesting.vanishing import Vanished, withdraw_vanished
from scholars.importing.importer import import_items
from scholars.importing.report import Report
from scholars.importing.undoing import latest_import
from scholars.models import Source
from scholars.protocols.addresses import web_url
from scholars.protocols.errors import HarvestError
from scholars.protocols.fetching import Fetcher
from scholars.protocols.oai import OaiClient
from scholars.protocols.openalex import OpenAlexClient
from scholars.protocols.spool import RecordSpool

FULL_AGAIN_AFTER = timedelta(days=1)


def harvest(
    source_id: int,
    report: Report,
    *,
    full: bool = False,
    confirmed: int = 0,
    progress: Progress = silent,
) -> str:
    """Gives a summary, or raises HarvestError. What was fetched before a failure is kept.

    `confirmed` is the number of missing records that staff have agreed to withdraw.
    """
    try:
        held = lock(f"source-{source_id}").acquire(blocking=False)
    except Timeout:
        raise HarvestError("It is being harvested already.") from None
    with held:
        # Updates, not saves: staff may edit or remove the source meanwhile.
        row = Source.objects.filter(pk=source_id)
        if not row.update(last_attempt=timezone.now()):
            raise HarvestError("It has been removed.")
        try:
            summary = fetch_and_store(row.get(), report, full, confirmed, progress)
        except Exception as error:
            known = isinstance(error, HarvestError)
            message = str(error) if known else f"It stopped on an error: {type(error).__name__}."
            row.update(last_error=message, last_error_at=timezone.now(), failures=F("failures") + 1)
            raise
        row.update(last_success=timezone.now(), last_summary=summary, failures=0)
    return summary


def fetch_and_store(
    source: Source, report: Report, full: bool, confirmed: int, progress: Progress
) -> str:
    started = source.last_attempt or timezone.now()
    in_full = full or confirmed or source.is_due_in_full()
    since = None if in_full else source.resume_from()
    with TemporaryFile(dir=settings.DATA_DIR) as file:
        spool = RecordSpool(file, progress)
        until = None
        vanished = Vanished()
        failure = ""
        progress("Fetching records")
        try:
            with client_for(source, spool) as client:
                until = fetch(source, client, since)
                if since is None and spool.has_records:
                    vanished = withdraw_vanished(source, client, spool, confirmed)
        except HarvestError as error:
            failure = str(error)
        if spool.offsets:
            import_items(spool, report, source=source.label, outside=source.outside, harvested=True)
    if not (failure or since or report.accepted):
        failure = " ".join([why_empty(report), *spool.remarks])
    note_position(source, report, since, None if failure else until)
    if since is None:
        note_full_harvest(source, started, None if failure else vanished)
    if failure:
        kept = f" Up to there: {report.tally}" if report.accepted else ""
        raise HarvestError(failure + kept)
    return " ".join([report.tally if report.counts else "Nothing new.", *spool.remarks])


@contextmanager
def client_for(source: Source, spool: RecordSpool) -> Iterator[OaiClient | OpenAlexClient]:
    if source.is_openalex:
        base = settings.OPENALEX_URL
        with closing(fetcher_for(base, trusted=True, secret=settings.OPENALEX_KEY)) as fetcher:
            yield OpenAlexClient(fetcher, base, source.address, spool)
    else:
        with closing(fetcher_for(source.address, source.trusted)) as fetcher:
            yield OaiClient(fetcher, source.address, spool)


def fetch(
    source: Source, client: OaiClient | OpenAlexClient, since: datetime | None
) -> datetime | None:
    """Gives the moment from which the next harvest can start, if the server has such a thing."""
    if isinstance(client, OaiClient):
        return client.harvest(source.sets.split(), source.prefix, since)
    client.harvest()
    return None


def fetcher_for(address: str, trusted: bool, secret: str = "") -> Fetcher:
    own_host = [web_url(address).raw_host.decode()] if trusted else []
    return Fetcher([*settings.PRIVATE_HOSTS, *own_host], secret)


def why_empty(report: Report) -> str:
    if report.rejections:
        return f"Every record was rejected ({report.rejections[0]})."
    return "The server has no records for this source."


def note_position(
    source: Source, report: Report, since: datetime | None, until: datetime | None
) -> None:
    """Move on to `until`, keeping the place to go back to if this harvest's import is undone."""
    before = source.resume_from()
    if since and since != before:  # an import was undone while this harvest ran
        until = None
    fields: dict[str, object] = {"harvested_until": until or before, "scope": source.current_scope}
    entry = latest_import()
    if entry and entry.name == report.name and entry.pk != source.last_import_id:
        fields["last_import"] = entry
        fields["until_before_import"] = before if since else None
    elif source.is_undone():
        fields["last_import"] = None
    elif before is None:
        fields["until_before_import"] = None
    Source.objects.filter(pk=source.pk).update(**fields)


def note_full_harvest(source: Source, started: datetime, vanished: Vanished | None) -> None:
    """`vanished` is None if the harvest failed.

    One that failed is not tried again at once, so that changes still come from a server that cannot
    list everything. Missing records are soon looked for again, as they may be back.
    """
    row = Source.objects.filter(pk=source.pk)
    soon = started + FULL_AGAIN_AFTER
    if vanished is None:
        row.update(full_again_at=soon)
        return
    row.update(
        last_full_harvest=started,
        full_again_at=soon if vanished.withdrawn or vanished.held_back else None,
        missing=vanished.held_back,
    )
