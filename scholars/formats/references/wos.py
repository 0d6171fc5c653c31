"""Web of Science's cited references: a first author, year, venue and numbers, but never a title."""

import re
from collections.abc import Iterable

from scholars.formats.references.parts import MAX_LENGTH, YEAR, Parts, cited_doi, identifying
from scholars.records.names import PARTICLES, is_organisation, split_name

START = re.compile(rf"(?:(?P<author>.{{1,200}}?), )??(?P<year>{YEAR}), (?P<venue>[^,]+)")
VOLUME = re.compile(r", V(\w*\d[\w-]*)")
PAGE = re.compile(r", [Pp]([A-Za-z]{0,3}\d\w*)")
# Older references are in capitals throughout, where a short family name looks like initials.
INITIALS_LAST = re.compile(r"([^,]+?),? ((?:[A-Z][. -]{0,2}){1,4})")


def read(lists: Iterable[str]) -> list[Parts]:
    # A DOI may itself hold a semicolon, but no space.
    lines = (line for text in lists for line in re.split(r"; |\n", text))
    return [parts_of(line.strip().removesuffix(".")[:MAX_LENGTH]) for line in lines]


def parts_of(text: str) -> Parts:
    """
    >>> parts_of("Orlund PA, 1999, COAST NOTES, V4, P17")["pages"]
    '17'
    """
    parts: Parts = {"doi": cited_doi(text) if "DOI" in text else ""}
    described = text.partition(", DOI")[0]
    if start := START.match(described):
        volume, page = (number.search(described, start.end()) for number in (VOLUME, PAGE))
        parts |= {
            "authors": authors_in(start["author"] or ""),
            "year": int(start["year"]),
            "venue": start["venue"],
            "volume": volume and volume[1],
            "pages": page and page[1],
        }
    return identifying(parts)


def authors_in(name: str) -> list[dict[str, str]]:
    if not name or name.startswith("["):  # "[Anonymous]"
        return []
    if name.startswith("*"):  # an organisation
        return [{"family": name[1:]}]
    if match := INITIALS_LAST.fullmatch(name):
        family, given = match.groups()
    else:
        given, family = split_name(name) if "," in name else family_first(name)
    return [{"given": given, "family": family.title() if family.isupper() else family}]


def family_first(name: str) -> tuple[str, str]:
    """
    >>> family_first("Orlund Pia A."), family_first("van der Tesk Bo")
    (('Pia A.', 'Orlund'), ('Bo', 'van der Tesk'))
    """
    if is_organisation(name):
        return "", name
    words = name.split()
    end = next((at for at, word in enumerate(words, 1) if word.lower() not in PARTICLES), 1)
    return " ".join(words[end:]), " ".join(words[:end])
