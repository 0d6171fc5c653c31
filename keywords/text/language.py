"""What every language does. As it stands, this reads any script that puts spaces between words."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import regex

from keywords.text.scripts import LATIN
from keywords.text.stemming import english_term
from keywords.text.types import BREAK

MAX_KEYWORD_WORDS = 8
MAX_WORD = 40  # characters
TOKEN = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\p{Cf}]*|[^\s\p{Cf}'’‐‑-]")
LATIN_WORD = regex.compile(r"[\p{Latin}\d]+")
LATIN_HYPHEN = regex.compile(r"(?<=[\p{Latin}\d])-[\p{Latin}\d]")
LIST_MARK = regex.compile(r"[,;،؛，；、]")
PUNCTUATION = regex.compile(r"[:.()|。：（）]")

Phrase = tuple[str, str]  # stemmed, and as written; a named tuple is slower to make


class Word(NamedTuple):
    start: int
    end: int
    stem: str  # empty for a stop word, BREAK for punctuation and numbers


class Reading(NamedTuple):
    stems: str
    phrases: list[Phrase]


class Language:
    script = ""  # as Unicode names it
    markers: frozenset[str] = frozenset()  # words that tell it from others in its script
    letters = ""  # that tell it too, where those words leave a tie
    stop_words: frozenset[str] = frozenset()
    capitalises_nouns = False
    max_phrase_words = 3

    def stem(self, word: str) -> str:
        return word

    def words(self, text: str) -> list[Word]:
        return self.words_within(text, 0, len(text))

    def words_within(self, text: str, start: int, end: int) -> list[Word]:
        tokens = TOKEN.finditer(text, start, end)
        return [Word(token.start(), token.end(), self.term(token[0])) for token in tokens]

    def term(self, token: str) -> str:
        if not any(map(str.isalpha, token)):
            return BREAK
        word = normal_form(token)
        if self.script != LATIN and LATIN_WORD.fullmatch(word):
            return english_term(word)
        is_acronym = len(token) > 1 and token.isupper()
        return "" if word in self.stop_words and not is_acronym else self.stem(word)

    def stream(self, text: str, words: Sequence[Word]) -> str:
        """The stems from which a text's terms are counted."""
        return " ".join(word.stem for word in words if word.stem)

    def sequence(self, text: str, words: Sequence[Word]) -> str:
        """The stretch of the stream that any text which quotes these words has too."""
        return self.stream(text, words)

    def stems(self, text: str) -> str:
        """The stems of `read`, without the work of finding phrases."""
        return self.stream(text, self.words(text))

    def read(self, text: str) -> Reading:
        words = self.words(text)
        phrases = [self.phrase(text, chunk) for chunk in self.chunks(text, words)]
        return Reading(self.stream(text, words), phrases)

    def read_keyword(self, text: str) -> Reading:
        """A keyword is a phrase as it stands, unless it is really a sentence. A list is split."""
        phrases = []
        for item in LIST_MARK.split(text):
            words = self.words(item)
            if len(words) > MAX_KEYWORD_WORDS or PUNCTUATION.search(item):
                phrases += self.read(item).phrases
            elif runs(words):
                phrases.append(self.phrase(item, words))
        return Reading(self.stream(text, self.words(text)), phrases)

    def chunks(self, text: str, words: Sequence[Word]) -> Iterable[Sequence[Word]]:
        """The words of each phrase. With no tagger, those are the short runs between stop words."""
        return (run for run in runs(words) if len(run) <= self.max_phrase_words)

    def phrase(self, text: str, words: Sequence[Word]) -> Phrase:
        stems = ""
        for start, end, stem in words:
            stems += normal_form(text[start:end]) if stem in ("", BREAK) else stem
            stems += "-" if LATIN_HYPHEN.match(text, end) else " "
        written = text[words[0].start : words[-1].end]
        return stems[:-1], " ".join(written.split())

    def word_count(self, phrase: str) -> int:
        return 1 + phrase.count(" ") + phrase.count("-")

    def is_boilerplate(self, phrase: str) -> bool:
        """Whether a stemmed phrase is one with which papers in any field speak of themselves."""
        return False


def normal_form(token: str) -> str:
    """In lower case, with no spaces or invisible characters. Accents stay."""
    composed = unicodedata.normalize("NFKC", token)
    visible = "".join(letter for letter in composed if unicodedata.category(letter) != "Cf")
    lower = visible.replace("İ", "i").lower()
    return "".join(lower.split())


def is_content(word: Word) -> bool:
    return word.stem not in ("", BREAK) and word.end - word.start <= MAX_WORD


def runs(words: Sequence[Word]) -> list[list[Word]]:
    """The stretches between stop words and punctuation, other than a lone letter."""
    found: Iterator[list[Word]] = (list(run) for kept, run in groupby(words, is_content) if kept)
    return [run for run in found if run[-1].end - run[0].start > 1]


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
