"""English: tokenize, tag, chunk, drop stop words, stem."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from types import ModuleType

from keywords.text.language import MAX_KEYWORD_WORDS, MAX_WORD, Language, Phrase, Reading, Word
from keywords.text.scripts import LATIN
from keywords.text.stemming import english_term, stem
from keywords.text.types import BREAK
from keywords.text.words import BOILERPLATE_NOUNS, EMPTY_MODIFIERS, STOP_WORDS

MAX_PHRASE_WORDS = 5
TOKEN = re.compile(r"(?:[ei]\.[ge])\b|\w+(?:[-‐‑]\w+|\.\d+)*\+{0,2}|\S")
HYPHEN_FREE = re.compile(r"[^-‐‑]+")
BOILERPLATE = frozenset(stem(noun + ending) for noun in BOILERPLATE_NOUNS for ending in ("", "s"))


class English(Language):
    """Most text is English, so it is read from cached tokens, without finding each word's place."""

    script = LATIN
    markers = STOP_WORDS

    def words(self, text: str) -> list[Word]:
        words = []
        for token in TOKEN.finditer(text):
            if word_stems(token[0]) == BREAK:
                words.append(Word(*token.span(), BREAK))
            else:
                parts = HYPHEN_FREE.finditer(text, *token.span())
                words += [Word(*part.span(), english_term(part[0])) for part in parts]
        return words

    def stems(self, text: str) -> str:
        return stems(tokenize(text))

    def read(self, text: str) -> Reading:
        tokens = tokenize(text)
        return Reading(stems(tokens), list(phrases_in(tokens)))

    def read_keyword(self, text: str) -> Reading:
        tokens = tokenize(text)
        if 0 < len(tokens) <= MAX_KEYWORD_WORDS and all(token[0].isalnum() for token in tokens):
            return Reading(stems(tokens), [as_phrase(tokens)])
        return self.read(text)

    def is_boilerplate(self, phrase: str) -> bool:
        return phrase.rpartition(" ")[2] in BOILERPLATE


ENGLISH = English()


def tokenize(sentence: str) -> list[str]:
    tokens = TOKEN.findall(sentence)
    shouted = sentence.isupper() and " " in sentence.strip()
    return [token.lower() for token in tokens] if shouted else tokens


@lru_cache(maxsize=200_000)
def word_stems(token: str) -> str:
    """What a token adds to the stream of words: its parts' stems, a break, or nothing."""
    if not any(character.isalpha() for character in token):
        return BREAK
    return " ".join(filter(None, map(english_term, HYPHEN_FREE.findall(token))))


def stems(tokens: list[str]) -> str:
    return " ".join(filter(None, map(word_stems, tokens)))


@lru_cache(maxsize=200_000)
def ends_a_phrase(token: str) -> bool:
    is_acronym = len(token) > 1 and token.isupper()
    return (token.lower() in STOP_WORDS and not is_acronym) or "_" in token or len(token) > MAX_WORD


@cache
def tagging() -> ModuleType:
    from keywords.text import tagging  # NLTK takes a second to import

    return tagging


def phrases_in(tokens: list[str]) -> Iterator[Phrase]:
    """Each noun phrase, stemmed and as written."""
    tagged = zip(tokens, tagging().tag(tokens), strict=True)
    tags = ["X" if ends_a_phrase(token) else tag for token, tag in tagged]
    for start, end in tagging().noun_phrases(tags):
        while start < end and tokens[start].lower() in EMPTY_MODIFIERS:
            start += 1
        words = tokens[start:end]
        is_lone_letter = len(words) == 1 and len(words[0]) == 1
        if 0 < len(words) <= MAX_PHRASE_WORDS and not is_lone_letter:
            yield as_phrase(words)


def as_phrase(words: list[str]) -> Phrase:
    return " ".join(map(stem, words)), " ".join(words)
