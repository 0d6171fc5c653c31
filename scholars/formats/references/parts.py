"""What all styles of reference share: telling a title from a venue, and finding the DOI."""

import re
from typing import Any

from scholars.formats.markup import plain
from scholars.records.identifiers import doi_in

Parts = dict[str, Any]  # the fields of a cited work, some of them blank

MAX_LENGTH = 3000  # of a reference that is taken apart, which bounds the work of every pattern
YEAR = r"(?:1[5-9]|20)\d\d"
FUNCTION_WORDS = frozenset(
    "a an and at by for from in of on the to with & "  # noqa: SIM905
    "de del der des do da das du e et für la le und y".split()
)
VENUE_WORD = re.compile(
    r"\b(?:J|Journal|Proceedings|Proc|Conference|Conf|Symposium|Symp|Workshop|Congress|Meeting"
    r"|Transactions|Trans|Lecture Notes|LNCS|Annals|Bulletin|Letters|Lett|Rev|Revista|Revue"
    r"|Zeitschrift|IEEE|ACM|Advances in|Th[eè]s[ie]s?|Dissertation|(?i:arxiv|biorxiv|preprint))\b"
)
NO_TITLE = re.compile(
    r"https?:|www\.|\b10\.\d{4,9}/|\bet al\b|\bpp\. ?\d|\([Ee]ds?\.?\)|\b[Ee]ds\b"
    r"|(?:^|, )(?:[A-Z]\.[ -]?){1,4},|^[A-Z],"
    r"|^(?:and|&) |^(?:Journal of|Proceedings|Proc\.|In:|In Proc)"
    r"|^(?i:available|retrieved|accessed|dispon[ií][bv]|in press|personal comm|private comm"
    r"|unpublished|submitted|to be published|arxiv|ph\.? ?d|(?:doctoral|master'?s?) (?:thes|diss))"
)
PUBLISHER = re.compile(
    r"\b(?:Press|Publish\w+|Publications|Books|Verlag|Editora|Wiley|Springer|Elsevier|Routledge"
    r"|Sage|SAGE|McGraw|Prentice|Addison|Pearson|Macmillan|Blackwell|Academic|Kluwer|Penguin"
    r"|New York|London|Oxford|Cambridge|Berlin|Boston|Chicago|Paris|Geneva|Washington)\b"
)
NOTE_AT_END = re.compile(
    r"(?: \[Internet\]|, (?:Ph\.? ?D\.? (?:thesis|dissertation)|\d+\w\w ed(?:n|ition)?))\.?$", re.I
)
IN_QUOTES = re.compile(r'["“‘]([^"“”‘]+)["”’]')
PAGE_OF_A_DOI = re.compile(r"(?:/(?:full|abstract|e?pdf|meta|html)|\.pdf|[?&]\w+=.*)$")


def is_abbreviated(text: str) -> bool:
    """
    >>> is_abbreviated("Coast. Notes"), is_abbreviated("Dunes. A history")
    (True, False)
    """
    if "." not in text:
        return False
    words = text.split()
    stops = sum(word.endswith(".") for word in words)
    return 2 * stops >= len(words) and all(word[0].isupper() or word == "&" for word in words)


def is_venue(text: str) -> bool:
    return is_abbreviated(text) or VENUE_WORD.search(text) is not None


def as_title(text: str) -> str:
    """Empty if it may be something else. One word is as often a name that was left over."""
    title = NOTE_AT_END.sub("", plain(text).strip(" ,;:"))
    if quoted := IN_QUOTES.fullmatch(title):
        title = quoted[1].strip(" ,")
    has_words = " " in title or (len(title) > 5 and title[0] >= "\u0e00")  # scripts with no spaces
    if not has_words or NO_TITLE.search(title) or is_abbreviated(title):
        return ""
    return title.removesuffix(".") if sum(map(str.isalpha, title[:40])) > 5 else ""


def as_book_title(source: str, imprint: str = "") -> str:
    """Where a reference names one thing only, that is a book, or else a journal.

    >>> [as_book_title("Dune Ecology", imprint) for imprint in ("Reed Press", "in press")]
    ['Dune Ecology', '']
    """
    words = source.lower().split()
    is_a_phrase = len(words) >= 4 and not FUNCTION_WORDS.isdisjoint(words)
    is_book = (is_a_phrase or PUBLISHER.search(imprint)) and not is_venue(source)
    return as_title(source) if is_book else ""


def cited_doi(text: str) -> str:
    """One that is labelled comes before one in a publisher's address, which has more after it.

    >>> cited_doi("https://example.org/doi/10.1234/a/full"), cited_doi("/10.1234/a, DOI 10.1234/b")
    ('10.1234/a', '10.1234/b')
    """
    if "10." not in text:
        return ""
    return PAGE_OF_A_DOI.sub("", doi_in(text.partition("DOI")[2]) or doi_in(text))


def identifying(parts: Parts) -> Parts:
    """Without blanks, and empty if what is left could not tell one work from another."""
    known = {name: value for name, value in parts.items() if value}
    has_a_place = {"year", "venue"} <= known.keys() and ("authors" in known or "pages" in known)
    if has_a_place or "title" in known:
        return known
    return {name: known[name] for name in ("id", "doi", "identifiers") if name in known}
