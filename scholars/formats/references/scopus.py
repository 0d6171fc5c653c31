"""Scopus's lists of references, in the styles that its exports have had.

    Year inside:  Orlund, P.A., Tesk, B., Mud (1999) Coast. Notes, 4 (2), pp. 17-20. , notes
    Year last:    Orlund P.A., Tesk B., Mud, Coast. Notes, 4, 2, pp. 17-20, (1999)
                  Orlund P.A.; Tesk B., Mud, Coast. Notes, 4, 2, pp. 17-20, (1999)
                  Orlund, Pia A., Mud, Coastal Notes, 4, 2, pp. 17-20, (1999)

Semicolons separate the references, but also stand between authors and in titles and notes.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scholars.formats.references import scopus_authors
from scholars.formats.references.parts import (
    MAX_LENGTH,
    YEAR,
    Parts,
    as_book_title,
    as_title,
    cited_doi,
    identifying,
    is_venue,
)
from scholars.records import clean_text

ANY_YEAR = re.compile(rf"\({YEAR}\)")
YEAR_LAST = re.compile(rf"(?:^|, )\(({YEAR})\)\.?$")
YEAR_INSIDE = re.compile(rf"\(({YEAR})\)(?= |,|$)")
BEFORE_NOTES = re.compile(r"[.,] , ")
AFTER_A_VOLUME = re.compile(r", \d+ $")
NUMBERS_INSIDE = re.compile(
    r"(?:, (?P<volume>(?!\d+(?:st|nd|rd|th))\d[\w -]{0,12}?|[IVXLC]+|[A-Z]{1,3}[ -]?\d+))?"
    r"(?: \([^()]{1,30}\))?"
    r"(?:, pp?\. (?P<pages>[^,]{1,30}?))?\.?$"
)
NUMBER = re.compile(
    r"(?:[A-Z]{0,3}[ -]?\d[\w./–-]*(?: [A-Za-z]{1,9}\.?)?|(?i:suppl|part|special)\S*"
    r"(?: (?i:issue))?(?: ?\d+| [A-Z])?|[IVXLC]+)"
)
# The end of a venue that has a comma in it, such as "Dunes, Reeds and Mud" or "Dunes, Part B".
END_OF_A_VENUE = re.compile(r" (?:and|&) |^(?:Part|Series|Section|Ser\.|Sect\.) |^\w\w?\b")
LOWER_CASE_VENUE = re.compile(r"[a-z]+[A-Z]|npj |arxiv")


class Written(NamedTuple):
    text: str
    names: list[str]  # that stood before it, between semicolons
    is_whole: bool  # False if its beginning may be in the piece before


def read(lists: Iterable[str]) -> list[Parts]:
    references = []
    for text in lists:
        written = list(split(unicodedata.normalize("NFC", clean_text(text))))
        # One export has one style, and "Orlund, Pia" could as well be the start of a title.
        in_full = not any(scopus_authors.starts_with_short_name(one.text) for one in written)
        references += [parts_of(one, names_in_full=in_full) for one in written]
    return references


def split(text: str) -> Iterator[Written]:
    names: list[str] = []
    unfinished = ""
    for piece in re.split(r";\s+", text):
        piece = piece.strip(" ;")[:MAX_LENGTH]
        if not ANY_YEAR.search(piece):
            if scopus_authors.is_one_name(piece):
                names.append(piece)
            else:
                unfinished = piece
                if "10." in piece:
                    yield Written(piece, [], is_whole=False)
            continue
        if unfinished and piece[0].islower() and not scopus_authors.starts_with_name(piece):
            yield Written(f"{unfinished}; {piece}", names, is_whole=True)
        else:
            yield Written(piece, [] if unfinished else names, is_whole=not (unfinished or names))
        names, unfinished = [], ""


def parts_of(written: Written, *, names_in_full: bool) -> Parts:
    text = written.text
    if year := YEAR_LAST.search(text, max(len(text) - 10, 0)):
        pieces = text[: year.start()].split(", ")
        authors, rest = scopus_authors.before_title(pieces, in_full=names_in_full)
        parts = with_year_last(rest, has_authors=bool(authors)) | {"year": int(year[1])}
        parts["authors"] = scopus_authors.of_names(written.names) + authors if authors else []
    else:
        parts = with_year_inside(text)
    if not (written.is_whole or parts.get("authors") or text.startswith("(")):
        parts["title"] = ""
    return identifying(parts | {"doi": cited_doi(text)})


def with_year_inside(text: str) -> Parts:
    described, *notes = BEFORE_NOTES.split(text, maxsplit=1)
    years = [
        year
        for year in YEAR_INSIDE.finditer(described)
        if not AFTER_A_VOLUME.search(described, max(year.start() - 10, 0), year.start())
    ]
    if not years:
        return {}
    year = years[-1]
    authors, rest = scopus_authors.with_commas(described[: year.start()].split(", "))
    heading = ", ".join(rest).strip()
    source = described[year.end() :]
    numbers = numbers_inside(source)
    # After "(1999), " there is no source, and the notes begin at once.
    venue = "" if source.startswith(",") else source[: numbers.start()].strip(" ,")
    parts: Parts = {"authors": authors, "year": int(year[1]), "venue": venue} | numbers.groupdict()
    is_located = parts["volume"] or parts["pages"]
    if heading:
        # With two years, or with no authors and no numbers, it may be a stray part of a note.
        if len(years) == 1 and (authors or is_located):
            parts["title"] = as_title(heading)
        return parts
    is_a_part = parts["volume"] or "-" in (parts["pages"] or "")
    if not is_a_part and (title := as_book_title(venue, "".join(notes))):
        return parts | {"title": title, "venue": "", "pages": ""}
    return parts


def numbers_inside(source: str) -> re.Match[str]:
    numbers = NUMBERS_INSIDE.search(source, max(len(source) - 90, 0))
    assert numbers  # every part of it is optional
    return numbers


def with_year_last(pieces: list[str], *, has_authors: bool) -> Parts:
    pages = pieces.pop().partition(". ")[2] if pieces and pieces[-1][:3] in ("pp.", "p. ") else ""
    numbers: list[str] = []
    while len(pieces) > 1 and len(numbers) < 2 and NUMBER.fullmatch(pieces[-1]):
        numbers.insert(0, pieces.pop())
    parts = {"volume": numbers[0] if numbers else "", "pages": pages}
    phrases = joined_phrases(pieces)
    is_located = bool(numbers or pages)
    if len(phrases) == 1:
        title = as_book_title(phrases[0]) if has_authors and not is_located else ""
        return parts | ({"title": title} if title else {"venue": phrases[0]})
    start = start_of_venue(phrases, has_volume=bool(numbers), is_located=is_located)
    if start is None or not (has_authors or is_located):
        return parts | {"venue": phrases[-1] if phrases and is_located else ""}
    title = as_title(", ".join(phrases[:start]))
    return parts | {"title": title, "venue": ", ".join(phrases[start if title else 0 :])}


def joined_phrases(pieces: list[str]) -> list[str]:
    """What follows a comma in lower case goes on from what came before it."""
    phrases: list[str] = []
    for piece in filter(None, pieces):
        if phrases and piece[0].islower() and not LOWER_CASE_VENUE.match(piece):
            phrases[-1] += ", " + piece
        else:
            phrases.append(piece)
    return phrases


def start_of_venue(phrases: list[str], *, has_volume: bool, is_located: bool) -> int | None:
    """Titles and venues both have commas. None if it is unclear which one parts the two."""
    named = next((at for at in range(1, len(phrases)) if is_venue(phrases[at])), None)
    if named is not None:
        return named
    if len(phrases) == 2 and (is_located or is_in_sentence_case(phrases[0])):
        return 1
    if len(phrases) > 2 and has_volume and not END_OF_A_VENUE.search(phrases[-1]):
        return len(phrases) - 1
    return None


def is_in_sentence_case(text: str) -> bool:
    return sum(word.islower() and len(word) > 4 for word in text.split()) >= 3
