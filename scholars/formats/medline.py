"""PubMed's MEDLINE text."""

import re
from collections.abc import Iterator
from typing import IO, Any

from scholars.formats import pubmed
from scholars.formats.drafts import finish, gather, table
from scholars.formats.people import person
from scholars.formats.tagged import Syntax, Tagged, read_tagged
from scholars.records import Item

SYNTAX = Syntax(re.compile(r"(?=.{4}-)([A-Z]{2,4}) *-"), first="PMID")
FIELDS = table(
    id="PMID",
    title="TI TT BTI",
    abstract="AB",
    date="DP",
    venue="JT TA",
    volume="VI",
    issue="IP",
    pages="PG",
    type="PT",
    language="LA",
    doi="LID AID",
    is_retracted="RIN",
)


def read(stream: IO[bytes]) -> Iterator[Item]:
    for line, values, in_order in read_tagged(stream, SYNTAX):
        draft = gather(FIELDS, values.get)
        draft["subjects"] = [term.partition("/")[0].lstrip("*") for term in values.get("MH", ())]
        draft["keywords"] = [term.lstrip("*") for term in values.get("OT", ())]
        draft["authors"] = authors_of(in_order, "FAU" if "FAU" in values else "AU")
        yield finish(pubmed.completed(draft), line)


def authors_of(in_order: list[Tagged], name_tag: str) -> list[dict[str, Any]]:
    """An ORCID or address belongs to the name above it."""
    authors: list[dict[str, Any]] = []
    current: dict[str, Any] = {}
    for tag, value in in_order:
        if tag in (name_tag, "CN"):
            current = {"name": value, "organisation": tag == "CN"}
            authors.append(current)
        elif tag in ("FED", "FIR"):
            current = {}
        elif tag == "AUID" and "ORCID" in value:
            current["orcid"] = value
        elif tag == "AD":
            current.setdefault("affiliations", []).append(value)
    return [person(**author) for author in authors]
