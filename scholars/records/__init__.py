"""The record that every parser yields, and the cleaning that its fields get on the way in."""

from scholars.records.identifiers import DOI, clean_doi, clean_orcid
from scholars.records.model import (
    QUALIFIER,
    Deletion,
    Item,
    Person,
    Record,
    Rejection,
    StaffEntry,
    is_unreadable,
)
from scholars.records.references import CitedWork, Reference
from scholars.records.text import clean_text

__all__ = [
    "DOI",
    "QUALIFIER",
    "CitedWork",
    "Deletion",
    "Item",
    "Person",
    "Record",
    "Reference",
    "Rejection",
    "StaffEntry",
    "clean_doi",
    "clean_orcid",
    "clean_text",
    "is_unreadable",
]
