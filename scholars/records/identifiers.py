"""DOIs, handles and ORCIDs, however they are written."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

DOI = re.compile(r"(?:doi:\s*|(?:https?://)?(?:dx\.|www\.)?doi\.org/)?(10\.\d{4,9}/\S+)", re.I)
DOI_IN_TEXT = re.compile(r"10\.(?<![\w.]10\.)\d{4,9}/[^\s\"]{1,300}")
HANDLE = re.compile(
    r"(?:hdl\.handle\.net/|/handle/|^(?:info:)?hdl[:/] ?)"
    r"(\d[\d.]{0,50}/[\w.-]{1,200})",
    re.I,
)
# Not a stretch of digits inside a UUID, which DSpace puts in the same place.
ORCID = re.compile(
    r"(?<!\d)(?<![\da-f]{4}-)(\d{4})[- ]?(\d{4})[- ]?(\d{4})[- ]?(\d{3}[\dX])(?![\da-f]|-\w)", re.I
)
BRACKETS = {")": "(", "]": "[", ">": "<", "}": "{"}


def clean_doi(text: str) -> str:
    """
    >>> clean_doi("https://doi.org/10.1234/AB%2Fc")
    '10.1234/AB/c'
    """
    match = DOI.fullmatch(unquote(text) if "doi.org/" in text.lower() else text)
    return match[1] if match else text


def handles_in(links: Iterable[str]) -> set[str]:
    """In lower case, as handles are compared.

    >>> handles_in(["HDL:123/A7", "https://example.org/handle/123%2Fa7?show=full", "pmid:5"])
    {'123/a7'}
    """
    matches = (HANDLE.search(unquote(link)) for link in links)
    return {match[1].lower() for match in matches if match}


def clean_orcid(text: str) -> str:
    """The bare ORCID. A filler such as "n/a" is dropped, or its users would be one person."""
    match = ORCID.search(text)
    orcid = "-".join(match.groups()).upper() if match else ""
    return orcid if orcid.strip("0-") else ""


def doi_in(text: str) -> str:
    """The first DOI in a citation or link, without the punctuation around it.

    >>> doi_in("Coastal Notes 4 (doi:10.1234/a(1)b).")
    '10.1234/a(1)b'
    """
    match = DOI_IN_TEXT.search(unquote(text) if "doi.org/" in text else text)
    doi = match[0].rstrip(".,;") if match else ""
    while ends_in_stray_bracket(doi):
        doi = doi[:-1].rstrip(".,;")
    return doi


def ends_in_stray_bracket(text: str) -> bool:
    closing = text[-1:]
    return closing in BRACKETS and text.count(BRACKETS[closing]) < text.count(closing)
