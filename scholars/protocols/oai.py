"""Harvest a repository over OAI-PMH 2.0."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from dateutil.parser import isoparse

from scholars.formats.errors import UnreadableFile
from scholars.formats.oai import Reply, live_identifiers, read_reply
from scholars.formats.xml_parsing import parse_xml
from scholars.protocols.errors import HarvestError, quoted
from scholars.protocols.fetching import Fetcher
from scholars.protocols.listing import MAX_BARREN_PAGES, Listing
from scholars.protocols.spool import RecordSpool
from scholars.records import Deletion, is_unreadable

RICHEST_FIRST = (
    "dim", "xoai", "oai_datacite", "oai_datacite4", "datacite", "datacite4", "arxiv", "mods",
    "oai_mods", "mets", "marcxml", "marc21", "marc",
)  # fmt: skip
ALWAYS_OFFERED = "oai_dc"
MAX_RESTARTS = 3
# DSpace lists a change only after its nightly indexing, yet under the time of the edit.
OVERLAP = timedelta(days=3)
WHERE_TO_LOOK = (
    "Give the repository’s OAI-PMH address, which often ends in /server/oai/request, "
    "/oai/request, /cgi/oai2 or /ws/oai."
)


class NotOai(HarvestError):
    """The server answered, but not in the protocol."""


class NotFound(NotOai):
    """It answered HTTP 404 or 410."""


class Refusal(HarvestError):
    def __init__(self, reply: Reply) -> None:
        super().__init__(f"The server answered {error_of(reply)}.")
        self.code = reply.error_code


class UselessPrefix(HarvestError):
    """The server lists this metadata format, but gives no readable records in it."""


def error_of(reply: Reply) -> str:
    return quoted(": ".join(filter(None, [reply.error_code, reply.error_message])))


def is_useless(first_page: Reply) -> bool:
    if not first_page.items:
        # "Nothing new" counts as useless too: a format that is always empty says the same.
        return not first_page.token
    records = [item for item in first_page.items if not isinstance(item, Deletion)]
    return bool(records) and all(map(is_unreadable, records))


class OaiClient:
    def __init__(self, fetcher: Fetcher, address: str, spool: RecordSpool) -> None:
        self.fetcher = fetcher
        self.address = address
        self.spool = spool
        self.first_date: datetime | None = None
        self.takes_seconds = False

    def harvest(self, sets: list[str], prefix: str, since: datetime | None) -> datetime:
        """Fill the spool, and give the moment from which the next harvest must start."""
        started = datetime.now(UTC)
        try:
            self.takes_seconds = "hh" in "".join(self.values("Identify", "granularity")).lower()
        except NotOai as error:
            raise HarvestError(f"{error} {WHERE_TO_LOOK}") from None
        *richer, plainest = [prefix] if prefix else self.prefixes()
        for spec in sets or [""]:
            for candidate in richer:
                try:
                    self.read_set(spec, candidate, since, has_fallback=True)
                    break
                except UselessPrefix:
                    continue
            else:
                self.read_set(spec, plainest, since, has_fallback=False)
        # A server that passes its local time off as UTC must not make us skip those hours.
        return min(self.first_date or started - timedelta(days=1), started)

    def prefixes(self) -> list[str]:
        try:
            offered = {p.lower(): p for p in self.values("ListMetadataFormats", "metadataPrefix")}
        except NotOai:
            offered = {}
        return [*(offered[name] for name in RICHEST_FIRST if name in offered), ALWAYS_OFFERED]

    def read_set(self, spec: str, prefix: str, since: datetime | None, has_fallback: bool) -> None:
        arguments = {"metadataPrefix": prefix}
        if spec:
            arguments["set"] = spec
        if since:
            arguments["from"] = from_argument(since, self.takes_seconds)
        try:
            first = self.first_page(arguments)
        except Refusal as error:
            if error.code == "badArgument" and since and self.takes_seconds:
                self.takes_seconds = False  # whatever Identify said, every server takes days
                return self.read_set(spec, prefix, since, has_fallback)
            if has_fallback and error.code in ("cannotDisseminateFormat", "badArgument"):
                raise UselessPrefix from None
            raise
        if has_fallback and is_useless(first):
            raise UselessPrefix
        if spec and not (since or first.items or first.token):
            self.spool.remarks.append(f"The set {quoted(spec)} is empty or misspelt.")
        return self.read_list(first, arguments)

    def first_page(self, arguments: dict[str, str]) -> Reply:
        reply = self.page(arguments)
        if reply.error_code and reply.error_code != "noRecordsMatch":
            raise Refusal(reply)
        return reply

    def read_list(self, first: Reply, arguments: dict[str, str]) -> None:
        ran_out_at = 0
        for restarts in range(MAX_RESTARTS + 1):
            reply = self.first_page(arguments) if restarts else first
            listing = Listing(self.spool, f"of {arguments['set']}" if "set" in arguments else "")
            while not (listing.pages and reply.error_code):
                listing.add_page(reply.items, reply.token)
                if not reply.token:
                    return
                reply = self.page({"resumptionToken": reply.token})
            if reply.error_code == "noRecordsMatch":
                # Twice at one place, it is the server's way to end a list on a full page.
                if ran_out_at == listing.pages:
                    return
                ran_out_at = listing.pages
        raise HarvestError(
            f"The list broke off {MAX_RESTARTS + 1} times, the last with {error_of(reply)}."
        )

    def ask_about(self, ids: list[str]) -> Iterator[tuple[str, bool]]:
        for done, identifier in enumerate(ids):
            self.spool.progress("Looking for missing records", done, len(ids))
            is_there = self.has_record(identifier)
            if is_there is not None:
                yield identifier, is_there

    def has_record(self, identifier: str) -> bool | None:
        """None if the server's answer is neither yes nor no."""
        question = {"verb": "GetRecord", "identifier": identifier, "metadataPrefix": ALWAYS_OFFERED}
        try:
            reply, _ = self.ask(question)
        except NotFound:
            return False
        if reply.error_code in ("idDoesNotExist", "noRecordsMatch"):
            return False
        for item in reply.items:
            if item.id == identifier:
                return not isinstance(item, Deletion)
        return None

    def ids_in_any_set(self) -> set[str]:
        """As many as the server lists before it ends, breaks off or goes round in circles."""
        found: set[str] = set()
        arguments = {"metadataPrefix": ALWAYS_OFFERED}
        barren_pages = 0
        while barren_pages < MAX_BARREN_PAGES:
            self.spool.progress("Looking for missing records")
            reply, content = self.ask({"verb": "ListIdentifiers"} | arguments)
            new = live_identifiers(content) - found
            found |= new
            if not reply.token:
                break
            barren_pages = 0 if new else barren_pages + 1
            arguments = {"resumptionToken": reply.token}
        return found

    def page(self, arguments: dict[str, str]) -> Reply:
        reply, _ = self.ask({"verb": "ListRecords"} | arguments)
        self.first_date = self.first_date or moment_of(reply.response_date)
        return reply

    def values(self, verb: str, element: str) -> list[str]:
        _, content = self.ask({"verb": verb})
        return [(found.text or "").strip() for found in parse_xml(content).iter(f"{{*}}{element}")]

    def ask(self, arguments: dict[str, str]) -> tuple[Reply, bytes]:
        response = self.fetcher.get(self.address, arguments)
        try:
            reply = read_reply(response.content)
        except UnreadableFile as error:
            if response.status == 200:
                raise NotOai(f"The server’s reply cannot be read: {quoted(error)}.") from None
        else:
            if response.status == 200 or (reply.error_code and response.status < 500):
                return reply, response.content
        fault = NotFound if response.status in (404, 410) else NotOai
        raise fault(f"The server answered {response.status_line}.")


def moment_of(response_date: str) -> datetime | None:
    try:
        moment = isoparse(response_date)
        moment = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
    return moment if moment.year >= 2000 else None


def from_argument(since: datetime, takes_seconds: bool) -> str:
    """Some days before `since`, at the server's granularity.

    >>> since = datetime(2024, 3, 5, 10, 11, 12, 345000, UTC)
    >>> from_argument(since, False), from_argument(since, True)
    ('2024-03-02', '2024-03-02T10:11:12Z')
    """
    start = since.astimezone(UTC) - OVERLAP
    return f"{start:%Y-%m-%dT%H:%M:%SZ}" if takes_seconds else f"{start:%Y-%m-%d}"
