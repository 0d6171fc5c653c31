"""A reference as its author wrote it, which Crossref and PubMed pass on. Any style may come, so a
title is taken only between what is plainly a list of names and what is plainly a source."""

import re

from scholars.formats.markup import plain
from scholars.formats.people import split_byline
from scholars.formats.references.parts import (
    FUNCTION_WORDS,
    MAX_LENGTH,
    PUBLISHER,
    YEAR,
    Parts,
    as_title,
    cited_doi,
)
from scholars.records import clean_text
from scholars.records.names import PARTICLES

LIST_NUMBER = re.compile(r"^(?:\[\d+\]|\d{1,3}\.) ")
BYLINES = (
    # Orlund, P. A., & Tesk, B. (1999). Mud.       Orlund, P. A., and B. Tesk, 1999: Mud.
    re.compile(rf"(?P<names>[^\d()]{{4,600}}?)[ ,]*(?:\({YEAR}[a-z]?\)[.,:]?|{YEAR}[a-z]?[.:]) ?"),
    # Orlund PA, Tesk B, et al. Mud.
    re.compile(
        r"(?P<names>(?:[^\d.,:]{2,40} [A-Z]{1,3}, )*+(?:[^\d.,:]{2,40} [A-Z]{1,3}|et al))[.:] "
    ),
    # ORLUND, Pia; TESK, B. Mud.
    re.compile(
        r"(?P<names>(?:[^\da-z.,;]{2,40}, [^\d;,]{1,40}; )*+"
        r"[^\da-z.,;]{2,40}, [^\d.,;]{1,40}(?:\. ?[A-Z](?=\.))*+)\. "
    ),
    # P. Orlund and B. Tesk, “Mud,”
    re.compile(r'(?P<names>[^\d()"“]{4,600}?),? (?=["“])'),
)
HAS_INITIALS = re.compile(r"\b[A-Z]{1,3}\b|[A-Z]{3}, ")
INITIALS_LAST = re.compile(r"\w [A-Z]{1,3}$")
QUOTED = re.compile(r'["“]([^"“”]+?)(?:[.,]["”]|["”][.,]|(?<=[?!])["”])')
END_OF_SENTENCE = re.compile(r"(?<!\b[A-Z])(?<!\b(?:vs|sp|St|No|al|cv))(?<!\bspp)[.?!] (?![a-z])")
NUMBERS = (
    r"(?:(?:v|[Vv]ol)\. ?)?(?P<volume>\d{1,4})\b(?: ?\([^()]{1,20}\)|, ?(?:n[.º]|no\.) ?[\d-]+)?"
    r"(?:(?:[:,] ?)(?:pp?\. ?)?(?P<pages>[A-Za-z]{0,2}\d+(?:[-–]\w+)?))?"
)
JOURNAL = re.compile(rf"(?P<venue>[^\d;/]{{2,150}}?)[.,]? ?(?:{YEAR}[ \w]{{0,12}}; ?)?{NUMBERS}")
DATED_JOURNAL = re.compile(rf"(?P<venue>[^\d;,.]{{2,100}})\. {YEAR}[ \w-]{{0,12}}; ?{NUMBERS}")
OTHER_SOURCE = re.compile(r"In:? [A-Z\d]|(?i:arxiv|biorxiv|preprint|proc\.|proceedings)")
ANY_YEAR = re.compile(rf"(?<![\w/.:–-])({YEAR})(?![\d/–-])")


def parts_of(citation: str) -> Parts:
    """
    >>> parts_of("Orlund PA, Tesk B. Mud in winter. Coast Notes. 1999;4(2):17-20.")["title"]
    'Mud in winter'
    """
    text = LIST_NUMBER.sub("", clean_text(plain(citation[:MAX_LENGTH])))
    parts: Parts = {"doi": cited_doi(text)}
    if journal := DATED_JOURNAL.match(text):
        return parts | journal.groupdict() | {"year": year_in(text)}
    for pattern in BYLINES:
        byline = pattern.match(text)
        if byline and is_byline(byline["names"]):
            rest = text[byline.end() :]
            year = year_in(byline[0].replace(".", " ")) or year_in(rest)
            return parts | {"authors": names_in(byline["names"]), "year": year} | after_byline(rest)
    return parts


def year_in(text: str) -> int | None:
    """None if there are several, as one may belong to the title or be a page."""
    years = set(ANY_YEAR.findall(text))
    return int(years.pop()) if len(years) == 1 else None


def is_byline(text: str) -> bool:
    words = re.split(r"[\s,;.&]+", text)
    are_names = all(not word.islower() or word in PARTICLES | {"and", "et"} for word in words)
    return are_names and HAS_INITIALS.search(text) is not None


def names_in(byline: str) -> list[str]:
    """Empty where a publisher has dropped the commas and spaces between them."""
    byline = re.sub(r",? ?et al\.?$", "", byline)
    names = byline.split(", ")
    if not all(INITIALS_LAST.search(name) for name in names):
        names = split_byline(byline)
    is_run_together = any(re.search(r"\.[A-Z][a-z]{2}|&|\w\w [A-Z]\. \w\w", n) for n in names)
    return [] if is_run_together else names


def after_byline(text: str) -> Parts:
    if quoted := QUOTED.match(text):
        return {"title": as_title(quoted[1])} | source_in(text[quoted.end() :].strip())
    for end in END_OF_SENTENCE.finditer(text, 0, 500):
        heading, rest = text[: end.end()], text[end.end() :]
        source = source_in(rest)
        if source or OTHER_SOURCE.match(rest) or PUBLISHER.search(rest.partition(". ")[0][:80]):
            return source | {"title": "" if may_begin_a_venue(heading) else as_title(heading)}
        if end[0] == ". ":  # only a question or a cry is surely followed by more of the title
            break
    return {}


def may_begin_a_venue(heading: str) -> bool:
    """As "North Coast Res." does in a style that gives no titles."""
    words = heading.split()
    return len(words) < 3 or (len(words) < 5 and not any(map(str.islower, words)))


def source_in(text: str) -> Parts:
    """A journal with its numbers, if the text begins with one."""
    journal = JOURNAL.match(text)
    if not journal or OTHER_SOURCE.match(text):
        return {}
    words = journal["venue"].split()
    if any(word.islower() and word not in FUNCTION_WORDS for word in words):
        return {}
    # A year may stand where the volume or the pages would.
    return {
        name: "" if re.fullmatch(YEAR, value or "") else value
        for name, value in journal.groupdict().items()
    }
