"""Choose the parser for one record of any XML format, in an OAI-PMH wrapper or not."""

from collections.abc import Callable, Iterator
from typing import IO

from scholars.formats import arxiv, datacite, dublin_core, eprints, marc, mods, pubmed
from scholars.formats.drafts import Draft, finish
from scholars.formats.errors import UnknownFormat, UnreadableFile
from scholars.formats.xml_parsing import outermost
from scholars.formats.xml_paths import Element, local_name, text_of
from scholars.records import Deletion, Item, Rejection

PARSERS: dict[str, Callable[[Element], Draft]] = {
    "dc": dublin_core.read_simple,
    "qualifieddc": dublin_core.read_simple,
    "dim": dublin_core.read_dim,
    "metadata": dublin_core.read_xoai,
    "mods": mods.read,
    "resource": datacite.read,
    "arXiv": arxiv.read_xml,
    "arXivRaw": arxiv.read_xml,
    "entry": arxiv.read_xml,
    "record": marc.read,
    "eprint": eprints.read,
    "PubmedArticle": pubmed.read,
    "PubmedBookArticle": pubmed.read,
}
# These names are also those of mere wrappers, so a child must confirm the format.
CONFIRMED_BY = {"record": "{*}datafield", "metadata": "{*}element"}
INDEXES = ("oai:arXiv.org:", "oai:pubmedcentral.nih.gov:")  # in whichever format they are asked


def read(stream: IO[bytes]) -> Iterator[Item]:
    known = False
    for element in outermost(stream, {*PARSERS, "error", "DeleteCitation"}):
        name = local_name(element.tag)
        if name == "DeleteCitation":
            yield from (Deletion(text_of(pmid), pmid.sourceline) for pmid in element)
        elif name == "error":
            code = element.get("code", "error")
            if code != "noRecordsMatch":
                message = text_of(element)[:200]
                raise UnreadableFile(f"it is a server's error reply ({code}: {message})")
        else:
            yield item_of(element)
        known = True
    if not known:
        raise UnknownFormat("it is XML, but holds no records in a supported format")


def identifier_in(header: Element) -> str:
    return "".join(one.text or "" for one in header.iterchildren("{*}identifier")).strip()


def is_deleted(header: Element) -> bool:
    return header.get("status", "").strip().lower() == "deleted"


def item_of(element: Element) -> Item:
    line = element.sourceline or 0
    header = next(element.iterchildren("{*}header"), None)
    identifier = ""
    if header is not None:
        identifier = identifier_in(header)
        if is_deleted(header):
            return Deletion(identifier, line)
    for payload in element.iter():
        name = local_name(payload.tag)
        child = CONFIRMED_BY.get(name)
        if name in PARSERS and (not child or next(payload.iterchildren(child), None) is not None):
            draft = PARSERS[name](payload)
            if identifier:
                draft["id"] = [identifier]
            if identifier.startswith(INDEXES):
                draft["indexed"] = [True]
            item = finish(draft, line)
            return item._replace(id=identifier) if isinstance(item, Rejection) else item
    return Rejection(line, "its metadata is missing, or not in a supported format", identifier)
