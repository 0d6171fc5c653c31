"""Reduce a title to what its author wrote, and say how near two titles are."""

import re
from enum import IntEnum
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from keywords.text.normalising import HAN, normalise
from scholars.duplicates.algorithms.symbols import GREEK, with_greek_spelled_out
from scholars.formats.markup import plain

MAX_READ = 1000  # characters
# Lengths are in bytes of UTF-8, in which a Chinese character rightly counts for several letters.
TELLING = 20
UNMISTAKABLE = 40

STATUS_PREFIX = re.compile(r"^(?:retracted|withdrawn)(?: article)?\s*:", re.I)
# Each branch starts with a fixed character, which makes the search several times faster.
CATALOGUERS_NOTE = re.compile(
    r"\[(?i:(?:erratum|comment|retraction|reprint|(?:re|p)\w+ed) (?:appears )?(?:in|from)\b.*)"
    r"|\[(?:corrected\]|published erratum).*|<ORIGINAL>.*|LA: [A-Z][a-z]{2}\W*$"
    r"|\((?i:(?:\w+ )?abstract|in \w+(?:ese|ish|ian|man|nch)|preprint|英文)\)\W*$"
)
# Web of Science names some punctuation in words.
NAMED_PUNCTUATION = ("horizontal ellipsis", "double dagger", "vertical bar")
LAST_BRACKET = re.compile(r"\[([^\[\]]{1,60})\][\s.\"”]*$")
NOTICES = {
    "correction": "errat(?:um|a)|corrigend(?:um|a)|corrections?|addendum|berichtigung"
    "|勘误|更正|اصلاحیه",
    "retraction": "retraction|expression of concern|撤稿",
    "reply": "repl(?:y|ies)|responses?|responds?|rejoinder|rebuttal|^re|答复|回复|回应|پاسخ",
    "comment": "comments?|commentary|discussion of|letter to|^review of|book review|商榷|نقد|نقدی",
    "supplement": "supplementary|supplemental|supplement to|appendix|data (?:from|for)|slides",
}
NOTICE = re.compile(
    "|".join(f"(?P<{kind}>(?<![a-z])(?:{words})(?![a-z]))" for kind, words in NOTICES.items())
)
PART = re.compile(r"\b(?:part|vol|volume|teil|\d{4}|[ivx]+)\b")
NUMERALS = {
    word: str(number)
    for series in (
        "i ii iii iv v vi vii viii ix x xi xii",
        "one two three four five six seven eight nine ten",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "一 二 三 四 五 六 七 八 九 十",
        "اول دوم سوم چهارم پنجم",
    )
    for number, word in enumerate(series.split(), 1)
}
CHINESE_ORDINAL = re.compile("(?<=第)[一二三四五六七八九十]")
UNWRITTEN = {"a", "an", "the", "and"}  # catalogues drop articles, and "&" leaves no word
STOCK_TITLE = re.compile(
    r"(?:(?:guest|editors?|editorials?|preface|foreword|introduction|introductory|conclusions?"
    r"|books?|reviews?|letters?|notes?|news|message|welcome|from|to|of|in|this|special|issue"
    r"|front|back|matter|table|contents|author|subject|index|abstracts?|announcements?|obituary"
    r"|errat(?:um|a)|corrigendum|corrections?|reply|response|comments?|commentary|discussion"
    r"|authors|chairs?|general|program|presidents?|report|annual|board|untitled|chief|vorwort"
    r"|series|volume|section|einleitung|remarks"
    r"|前言|序言|编者按|卷首语|سرمقاله|سخن|سردبیر|مقدمه|پیشگفتار)(?: |$))*"
)

PERIODIC = re.compile(r"annual|year|report|survey|update|statistics|jahr|年度|年报|年鉴|سالانه")
COLUMN = re.compile(
    r"\b(?:editors?|editorial|bulletin|newsletter|^minutes"
    r"|(?:week|month|quarter)ly (?:report|review|update|summary|notes))\b"
    r"|周报|月报|季报|简报|خبرنامه"
)


class Nearness(IntEnum):
    OTHER = 0
    ALIKE = 1  # a few words differ
    CLOSE = 2
    EXTENDED = 3  # as by a subtitle
    MISTYPED = 4
    SAME = 5


class Title(NamedTuple):
    words: str
    letters: bytes  # with no spaces, which hyphens, markup and Persian put anywhere
    written: str  # with its punctuation

    @property
    def is_stock(self) -> bool:
        """Such as "Editorial": it names a kind of text, not a work."""
        return bool(STOCK_TITLE.fullmatch(self.words))

    @property
    def may_recur(self) -> bool:
        """From year to year."""
        return bool(PERIODIC.search(self.words))

    @property
    def names_a_column(self) -> bool:
        """It may recur from issue to issue."""
        return bool(COLUMN.search(self.words))

    @property
    def notices(self) -> set[str | None]:
        return {match.lastgroup for match in NOTICE.finditer(self.words)}

    @property
    def labels(self) -> set[str]:
        """What tells apart the members of a series: numbers, years, single and Greek letters."""
        words = self.words.split()
        numbers = {str(int(digits[:20])) for digits in re.findall(r"\d+", self.words)}
        numbers |= {NUMERALS[digit] for digit in CHINESE_ORDINAL.findall(self.words)}
        letters = {w for w in words if len(w) == 1 and not w.isdecimal() and w != "s"}
        return numbers | letters | set(words).intersection(GREEK.values())


def read_title(written: str) -> Title:
    """
    >>> read_title("[The <i>Carex</i> marshes, Part II]. [Chinese] [12 refs]").words
    'carex marshes part 2'
    >>> read_title("Carex marshes [Erratum]").words
    'carex marshes erratum'
    """
    text = STATUS_PREFIX.sub("", written[:MAX_READ])
    text = plain(CATALOGUERS_NOTE.sub("", text).strip() or text)
    while last := LAST_BRACKET.search(text):
        before = text[: last.start()]
        if not is_a_note(last[1], before):
            break
        text = before
    for name in NAMED_PUNCTUATION:
        text = text.replace(name, "")
    words = with_greek_spelled_out(normalise(text)).split()
    kept = [word for word in words if word not in UNWRITTEN]
    if not NUMERALS.keys().isdisjoint(kept):
        kept = [NUMERALS.get(word, word) for word in kept]
    if words[-1:] == ["a"]:  # as in "Part A"
        kept.append("a")
    return Title(" ".join(kept), "".join(kept).encode(), text)


def is_a_note(bracketed: str, before: str) -> bool:
    inside = normalise(bracketed)
    tells_apart = PART.search(inside) or (NOTICE.search(inside) and not inside.startswith("see "))
    return bool(normalise(before)) and not tells_apart


def nearness(first: Title, second: Title) -> Nearness:
    shorter, longer = sorted((first.letters, second.letters), key=len)
    if shorter == longer:
        return Nearness.SAME if shorter else Nearness.OTHER
    if len(shorter) >= TELLING:
        if is_mistyped(first, second):
            return Nearness.MISTYPED
        if shorter in longer:
            return Nearness.EXTENDED
    likeness = fuzz.ratio(first.letters.decode(), second.letters.decode(), score_cutoff=80)
    if likeness >= 92:
        return Nearness.CLOSE
    if likeness >= 80:
        return Nearness.ALIKE
    return Nearness.OTHER


def is_mistyped(first: Title, second: Title) -> bool:
    """One letter of a long word. "Cats" are not "rats", and a Chinese character is a word."""
    if OSA.distance(first.letters, second.letters, score_cutoff=1) > 1:
        return False
    differing = set(first.words.split()) ^ set(second.words.split())
    slips = all(len(word) >= 5 and not HAN.search(word) for word in differing)
    negated = any(f"a{word}" in differing for word in differing)  # "typical" and "atypical"
    return slips and not negated and first.labels == second.labels
