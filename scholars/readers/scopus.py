"""What Scopus tables add to ordinary ones: authors' ids and affiliations in columns beside."""

import re

from scholars.readers.drafts import Draft
from scholars.readers.people import one_each, person

EID = re.compile(r"2-s2\.0-\d+")
NUMBER = re.compile(r"\d+")
TRAILING_ID = re.compile(r" \(\d+\)$")


def complete(draft: Draft, row: list[str]) -> None:
    # Exports pasted together have columns shifted, but the EID is unmistakable.
    if eid := next(filter(EID.fullmatch, reversed(row)), None):
        draft["id"] = [eid]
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
