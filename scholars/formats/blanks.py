"""Which fields a file states to be empty, as against those of which it says nothing."""

from collections.abc import Iterable, Mapping
from typing import Any

# Each field that can be emptied, with the keys of a draft that a table's columns fill for it.
DRAFT_KEYS = {
    "type": ("type",),
    "abstract": ("abstract",),
    "keywords": ("keywords", "keyword_lists"),
    "year": ("year", "date"),
    "date": ("date",),
    "venue": ("venue",),
    "volume": ("volume",),
    "issue": ("issue",),
    "pages": ("pages", "first_page"),
    "language": ("language",),
    "doi": ("doi",),
    "identifiers": ("identifiers",),
    "url": ("url",),
    "subjects": ("subjects",),
    "references": ("references", "citations"),
    "authors": ("authors", "full_names"),
    "advisors": ("advisors",),
}


def empty_keys(data: Mapping[str, Any]) -> frozenset[str]:
    """
    >>> empty_keys({"Abstract": " ", "status": None, "venue": "Coastal Notes"})
    frozenset({'abstract'})
    """
    empty = [
        key.strip().lower()
        for key, value in data.items()
        if value in (None, "", []) or (isinstance(value, str) and value.isspace())
    ]
    return frozenset(DRAFT_KEYS.keys() & empty)


def fields_fed_by(draft_keys: Iterable[str]) -> list[str]:
    """The fields that a table has a column for."""
    present = set(draft_keys)
    return [field for field, keys in DRAFT_KEYS.items() if not present.isdisjoint(keys)]


def empty_cells(fields: list[str], draft: Mapping[str, list[Any]]) -> frozenset[str]:
    """Those of a table's `fields` for which this row holds nothing."""
    return frozenset(field for field in fields if not any(map(draft.get, DRAFT_KEYS[field])))
