"""One reply of an OAI-PMH server."""

from typing import NamedTuple

from scholars.formats.errors import UnreadableFile
from scholars.formats.xml_parsing import parse_xml
from scholars.formats.xml_paths import local_name, text_of
from scholars.formats.xml_records import identifier_in, is_deleted, item_of
from scholars.records import Item


class Reply(NamedTuple):
    items: list[Item]
    token: str = ""  # empty on the last page
    response_date: str = ""
    error_code: str = ""
    error_message: str = ""


def read_reply(content: bytes) -> Reply:
    """A server's own error is returned. Raises UnreadableFile for what is no OAI-PMH reply."""
    root = parse_xml(content)
    if local_name(root.tag) != "OAI-PMH":
        raise UnreadableFile("it is not an OAI-PMH reply")
    error = root.find("{*}error")
    return Reply(
        items=[item_of(record) for record in root.iterfind("*/{*}record")],
        token=root.findtext("*/{*}resumptionToken", "").strip(),
        response_date=root.findtext("{*}responseDate", "").strip(),
        error_code="" if error is None else error.get("code") or "error",
        error_message="" if error is None else text_of(error),
    )


def live_identifiers(content: bytes) -> set[str]:
    """Those in a reply to ListIdentifiers that are not marked as deleted."""
    headers = parse_xml(content).iterfind("*/{*}header")
    return {identifier_in(header) for header in headers if not is_deleted(header)}
