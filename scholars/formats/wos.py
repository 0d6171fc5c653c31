"""Web of Science: plain text, and the fields of its tab-delimited and Excel tables."""

import re
from collections.abc import Iterator
from typing import IO

from keywords.text.normalising import normalise
from scholars.formats.drafts import Draft, finish, gather, table
from scholars.formats.people import PersonFields, person
from scholars.formats.references import wos as references
from scholars.formats.tagged import Syntax, Values, read_tagged
from scholars.records import Item

SYNTAX = Syntax(
    re.compile(r"([A-Z][A-Z0-9])(?:\s|$)"),
    first="PT",
    last="ER",
    lists=frozenset({"AU", "AF", "CA", "CR", "C1"}),
)
FIELDS = table(
    id="UT",
    title="TI",
    abstract="AB",
    keyword_lists="DE ID",
    year="PY EA",
    venue="SO",
    volume="VL",
    issue="IS",
    first_page="BP AR",
    last_page="EP",
    type="DT",
    language="LA",
    doi="DI",
)
EXCEL_COLUMNS = {
    "ut": "UT", "articletitle": "TI", "abstract": "AB", "authors": "AU", "authorfullnames": "AF",
    "groupauthors": "CA", "authorkeywords": "DE", "keywordsplus": "ID", "publicationyear": "PY",
    "publicationdate": "PD", "earlyaccessdate": "EA", "sourcetitle": "SO", "volume": "VL",
    "issue": "IS", "startpage": "BP", "endpage": "EP", "documenttype": "DT", "language": "LA",
    "doi": "DI", "addresses": "C1", "orcids": "OI", "citedreferences": "CR", "woscategories": "WC",
}  # fmt: skip
ASSEMBLED = table(date="PD", subjects="WC SC", references="CR", authors="AF AU")  # by `draft_of`
ADDRESS = re.compile(r"\[([^\[\]]*)\]([^\[\]]*)")


def read(stream: IO[bytes]) -> Iterator[Item]:
    for line, values, _ in read_tagged(stream, SYNTAX):
        yield finish(draft_of(values), line)


def draft_of(values: Values) -> Draft:
    draft = gather(FIELDS, values.get)
    if "PD" in values:
        day = values["PD"][0]
        draft["date"] = [f"{day} {year}" for year in values.get("PY", ())]
    draft["subjects"] = listed(values, "WC") or listed(values, "SC")
    draft["references"] = references.read(values.get("CR", ()))
    groups = [person(name, organisation=True) for name in listed(values, "CA")]
    draft["authors"] = authors_of(values) + groups
    draft["indexed"] = [True]
    return draft


def draft_keys(tags: list[str]) -> list[str]:
    """What a table with these columns can fill."""
    fields = {**FIELDS, **ASSEMBLED}
    return [field for field, names in fields.items() if not set(names).isdisjoint(tags)]


def listed(values: Values, tag: str) -> list[str]:
    return [one.strip() for text in values.get(tag, ()) for one in text.split(";") if one.strip()]


def authors_of(values: Values) -> list[PersonFields]:
    names = listed(values, "AF") or listed(values, "AU")
    addresses: dict[str, list[str]] = {}
    for members, address in ADDRESS.findall(" ".join(values.get("C1", ()))):
        for member in members.split(";"):
            addresses.setdefault(member.strip(), []).append(address.strip(" ;.")[:500])
    orcids = orcids_of(names, listed(values, "OI"))
    return [
        person(name, orcid=orcids.get(name), affiliations=addresses.get(name)) for name in names
    ]


def orcids_of(names: list[str], entries: list[str]) -> dict[str, str]:
    """ORCIDs are listed under their owners' own spellings: each goes to the one name that fits."""
    if not entries:
        return {}
    candidates: dict[str, list[str]] = {}
    for name in names:
        for key in spellings(name):
            candidates.setdefault(key, []).append(name)
    orcids = {}
    for entry in entries:
        owner, _, orcid = entry.rpartition("/")
        fits = next((candidates[key] for key in spellings(owner) if key in candidates), [])
        if len(fits) == 1:
            orcids[fits[0]] = orcid
    return orcids


def spellings(name: str) -> list[str]:
    family, _, given = name.partition(",")
    family, given = normalise(family), normalise(given)
    return [f"{family},{given},whole", f"{family},{given[:1]}"]
