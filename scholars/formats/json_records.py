"""JSON and JSON Lines: unwrap an API's reply, and tell by its keys whose record each object is."""

from collections.abc import Iterator
from typing import IO, Any

from scholars.formats import csl, openalex
from scholars.formats.blanks import empty_keys
from scholars.formats.drafts import finish, validate
from scholars.formats.errors import UnreadableFile
from scholars.formats.json_paths import objects_at, text_at
from scholars.formats.json_values import read_values
from scholars.records import Item, Rejection

ENVELOPES = ("message.items", "results", "items", "records", "papers", "data", "message")
CSL_KEYS = {"author", "issued", "container-title", "editor", "citation-key"}
OPENALEX_KEYS = {"authorships", "abstract_inverted_index", "referenced_works"}
ARXIV_KEYS = {"authors_parsed", "journal-ref"}


def read(stream: IO[bytes]) -> Iterator[Item]:
    for line, value in read_values(stream):
        if isinstance(value, Rejection):
            yield value
        elif not isinstance(value, dict):
            yield Rejection(line, "it is not a record; put one {…} on each line")
        else:
            works = None if "title" in value else unwrapped(value)
            if works is None:
                yield item_of(value, line)
            else:
                yield from (item_of(work, ordinal) for ordinal, work in enumerate(works, 1))


def unwrapped(reply: dict[str, Any]) -> list[dict[str, Any]] | None:
    if reply.get("status") == "failed" or reply.keys() == {"error", "message"}:
        message = text_at(reply, "message") or text_at(reply, "message.message")
        raise UnreadableFile(f"it is a server's error reply ({message[:200]})")
    for path in ENVELOPES:
        if works := objects_at(reply, path):
            return works
    return None


def item_of(data: dict[str, Any], line: int) -> Item:
    keys = data.keys()
    if not keys.isdisjoint(ARXIV_KEYS):
        from scholars.formats import arxiv

        return finish(arxiv.read_json(data), line)
    if "authors" not in keys:
        if not keys.isdisjoint(OPENALEX_KEYS) or "openalex.org/W" in text_at(data, "id"):
            return openalex.item_of(data, line)
        if not keys.isdisjoint(CSL_KEYS) or ("DOI" in keys and type(data.get("title")) is list):
            return finish(csl.read(data), line)
    is_unconfirmed = data.get("unconfirmed") is True
    if is_unconfirmed and data.get("status") == "hidden":  # as exported: it was never withdrawn
        data = {key: value for key, value in data.items() if key != "status"}
    flags = {"unconfirmed": is_unconfirmed, "exported": "duplicate_of" in keys}
    return validate(data | flags, line, empty_keys(data))
