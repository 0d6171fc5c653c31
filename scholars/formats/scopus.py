"""What Scopus tables add to ordinary ones: authors' ids and affiliations in columns beside,
and references written out."""

import re

from scholars.formats.drafts import Draft
from scholars.formats.people import one_each, person
from scholars.formats.references import scopus as references

EID = re.compile(r"2-s2\.0-\d+")
NUMBER = re.compile(r"\d+")
TRAILING_ID = re.compile(r" \(\d+\)$")


def realigned(header: list[str], row: list[str]) -> list[str]:
    """Exports pasted together differ in how many funding columns come before the references."""
    if "EID" not in header or "References" not in header:
        return row
    expected = header.index("EID")
    start = header.index("References")
    found = next((at for at in reversed(range(len(row))) if EID.fullmatch(row[at])), expected)
    shift = found - expected
    if shift >= 0:
        return row[:start] + row[start + shift :]
    return row[: start + shift] + [""] * -shift + row[start + shift :]


def read_references(draft: Draft) -> None:
    """For RIS and BibTeX too."""
    draft["references"] = references.read(draft.pop("citations", ()))


def complete(draft: Draft) -> None:
    read_references(draft)
    short_names = draft.get("authors", [])
    ids = one_each(short_names, NUMBER.findall(" ".join(draft.get("author_ids", ()))))
    full_names = one_each(short_names, "".join(draft.get("full_names", ())).split("; "))
    addresses = one_each(short_names, "".join(draft.get("addressed_names", ())).split("; "))
    draft["authors"] = [
        person(TRAILING_ID.sub("", full) or name, id=id_, affiliations=affiliation_in(address))
        for name, full, id_, address in zip(short_names, full_names, ids, addresses, strict=True)
    ]


def affiliation_in(entry: str) -> list[str]:
    """
    >>> affiliation_in("Orlund, P.A., Dune Lab"), affiliation_in("Orlund P.A., Dune Lab")
    (['Dune Lab'], ['Dune Lab'])
    """
    name, _, rest = entry.partition(", ")
    affiliation = rest if name.endswith(".") else rest.partition(", ")[2]
    return [affiliation] if affiliation else []
