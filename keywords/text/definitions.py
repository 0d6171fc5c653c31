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
        first, second, *_ = (*map(str.strip, SEPARATOR.split(brackets[1])), "")
        for short, words in ((first, before), (second, first), (before.rpartition(" ")[2], first)):
            if (acronym := acronym_in(short)) and (long := long_form(acronym, last_words(words))):
                yield acronym, long
                break


def last_words(text: str) -> str:
    found = LATIN_WORDS.match(text[::-1])
    return " ".join(found[0][::-1].split()) if found else ""


def long_form(acronym: str, words: str) -> str:
    """The last words, if they have the acronym's letters in order and start with its first."""
    letters = "".join(filter(str.isalnum, acronym.lower()))
    text = " ".join(words.split()[-min(len(letters) + 5, 2 * len(letters)) :])
    lower = text.lower()
    starts = [found.start() for found in WORD_START.finditer(lower)]
    if "".join(lower[start] for start in starts).endswith(letters):
        place = starts[-len(letters)]
    else:
        place = len(lower)
        for letter in letters[:0:-1]:
            place = max(0, lower.rfind(letter, 0, place))
        place = max((s for s in starts if s < place and lower[s] == letters[0]), default=len(lower))
    long = text[place:]
    return long if len(long) > 2 * len(letters) and acronym not in long else ""
