"""Find where a text defines an acronym, after Schwartz and Hearst (2003)."""

import re
from collections.abc import Iterator

ACRONYM = re.compile(r"[A-Za-z][A-Za-z\d&-]{1,9}")
BRACKETS = re.compile(r"[(（]([^()（）]{2,120})[)）]")
SEPARATOR = re.compile(r"[,;，；]")
# Anchored at the start of reversed text, since a search for "words, then the end" is quadratic.
LATIN_WORDS = re.compile(r"[A-Za-zÀ-ɏ\d'’‐‑\s-]*")
WORD_START = re.compile(r"\b\w")
MAX_LONG_FORM = 120  # characters


def acronym_in(spelling: str) -> str:
    """The acronym that a phrase consists of, in the singular, if it is one.

    >>> acronym_in("SVMs"), acronym_in("QoS"), acronym_in("Cat")
    ('SVM', 'QoS', '')
    """
    is_acronym = ACRONYM.fullmatch(spelling) and sum(map(str.isupper, spelling)) > 1
    return spelling.removesuffix("s") if is_acronym else ""


def definitions_in(text: str) -> Iterator[tuple[str, str]]:
    """Acronyms and their long forms, as written.

    >>> list(definitions_in("On quality of service (QoS) and NER (named entity recognition)"))
    [('QoS', 'quality of service'), ('NER', 'named entity recognition')]
    """
    for brackets in BRACKETS.finditer(text):
        outside = text[max(0, brackets.start() - MAX_LONG_FORM) : brackets.start()]
        before = last_words(outside)
        inside = [item.strip() for item in SEPARATOR.split(brackets[1])]
        first = inside[0]
        second = inside[1] if len(inside) > 1 else ""
        word_before = before.rpartition(" ")[2]
        patterns = (
            (first, before),  # long form (LF)
            (second, first),  # (long form, LF)
            (word_before, first),  # LF (long form)
        )
        for short, words in patterns:
            acronym = acronym_in(short)
            if not acronym:
                continue
            long = long_form(acronym, last_words(words))
            if long:
                yield acronym, long
                break


def last_words(text: str) -> str:
    found = LATIN_WORDS.match(text[::-1])
    return " ".join(found[0][::-1].split()) if found else ""


def long_form(acronym: str, words: str) -> str:
    """The last words, if they have the acronym's letters in order and start with its first."""
    letters = "".join(filter(str.isalnum, acronym.lower()))
    max_words = min(len(letters) + 5, 2 * len(letters))
    text = " ".join(words.split()[-max_words:])
    long = text[long_form_start(letters, text.lower()) :]
    return long if len(long) > 2 * len(letters) and acronym not in long else ""


def long_form_start(letters: str, text: str) -> int:
    """The text's length if it has no long form for these letters."""
    word_starts = [found.start() for found in WORD_START.finditer(text)]
    initials = "".join(text[start] for start in word_starts)
    if initials.endswith(letters):
        return word_starts[-len(letters)]
    # From the end backwards, any letter but the first may stand within a word.
    place = len(text)
    for letter in reversed(letters[1:]):
        place = max(0, text.rfind(letter, 0, place))
    for start in reversed(word_starts):
        if start < place and text[start] == letters[0]:
            return start
    return len(text)
