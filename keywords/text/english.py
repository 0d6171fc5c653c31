"""Analyse English text: tokenize, tag, chunk, drop stop words, stem."""

import re
from collections.abc import Iterator
from functools import lru_cache

from keywords.text.analysis import BREAK, Analysis, Text
from keywords.text.stemming import stem
from keywords.text.tagging import SENTENCES, TOKENS, noun_phrases, tag
from keywords.text.words import EMPTY_MODIFIERS, STOP_WORDS

MAX_PHRASE_WORDS = 5
MAX_KEYWORD_WORDS = 8
HYPHEN = re.compile(r"[-‐‑]")
NOT_PROSE = re.compile(r"https?://\S+|</?[a-zA-Z][\w:]{0,20}/?>|\\[a-zA-Z]+|©.{0,200}$")


def analyse(text: Text) -> Analysis:
    """
    >>> analyse(Text("Wading birds of the salt marshes")).phrases
    ['wade bird', 'salt marsh']
    """
    title = tokenize(text.title)
    keywords = [tokenize(keyword) for keyword in text.keywords]
    abstract = [tokenize(part) for part in SENTENCES.tokenize(NOT_PROSE.sub(" ", text.abstract))]
    found = [
        list(phrases_in(title)),
        [phrase for keyword in keywords for phrase in keyword_phrases(keyword)],
        *(list(phrases_in(sentence)) for sentence in abstract),
    ]

    spellings: dict[str, str] = {}
    # Titles are often capitalised throughout, so running text shows best how a phrase is written.
    for sentence in [*found[2:], *found[1::-1]]:
        for phrase, spelling in sentence:
            spellings.setdefault(phrase, spelling)
    places: dict[str, int] = {}
    sentences = [[places.setdefault(phrase, len(places)) for phrase, _ in s] for s in found]
    return Analysis(
        title_stems=stems(title),
        other_stems=f" {BREAK} ".join(map(stems, keywords + abstract)),
        phrases=list(places),
        spellings=[spellings[phrase] for phrase in places],
        sentences=sentences,
    )


def analyse_all(texts: list[Text]) -> list[Analysis]:
    return [analyse(text) for text in texts]


def tokenize(sentence: str) -> list[str]:
    shouted = sentence.isupper() and " " in sentence
    return TOKENS.tokenize(sentence.lower() if shouted else sentence)


@lru_cache(maxsize=200_000)
def word_stems(token: str) -> str:
    """What a token adds to the stream of words: its parts' stems, a break, or nothing."""
    if not any(character.isalpha() for character in token):
        return BREAK
    return " ".join(stem(part) for part in HYPHEN.split(token) if part.lower() not in STOP_WORDS)


def stems(tokens: list[str]) -> str:
    return " ".join(filter(None, map(word_stems, tokens)))


@lru_cache(maxsize=200_000)
def ends_a_phrase(token: str) -> bool:
    is_acronym = len(token) > 1 and token.isupper()
    return (token.lower() in STOP_WORDS and not is_acronym) or "_" in token or len(token) > 40


def phrases_in(tokens: list[str]) -> Iterator[tuple[str, str]]:
    """Each noun phrase, stemmed and as written."""
    tags = [
        "X" if ends_a_phrase(t) else found for t, found in zip(tokens, tag(tokens), strict=True)
    ]
    for start, end in noun_phrases(tags):
        while start < end and tokens[start].lower() in EMPTY_MODIFIERS:
            start += 1
        if 0 < end - start <= MAX_PHRASE_WORDS and (end - start > 1 or len(tokens[start]) > 1):
            yield as_phrase(tokens[start:end])


def keyword_phrases(tokens: list[str]) -> Iterator[tuple[str, str]]:
    """A keyword is a phrase as it stands, unless it is really a list or a sentence."""
    if 0 < len(tokens) <= MAX_KEYWORD_WORDS and all(token[0].isalnum() for token in tokens):
        yield as_phrase(tokens)
    else:
        yield from phrases_in(tokens)


def as_phrase(words: list[str]) -> tuple[str, str]:
    return " ".join(map(stem, words)), " ".join(words)
