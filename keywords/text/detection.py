"""Cut a record's texts into parts, and tell each part's language from its script and its words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import regex

from keywords.text.chinese import CHINESE
from keywords.text.english import ENGLISH
from keywords.text.language import Language
from keywords.text.languages import SCRIPTS, written_in
from keywords.text.lexicon import commonest_tags
from keywords.text.scripts import FOREIGN_WORD, LATIN, main_script
from keywords.text.unspaced import JAPANESE

NOT_PROSE = re.compile(r"https?://\S+|</?[a-zA-Z][\w:]{0,20}/?>|\\[a-zA-Z]+|©.{0,200}$")
SENTENCE_END = re.compile(r"[.!?؟।](?<!\b\w\.)(?<!\bal\.)[\"”)]?\s+|[。！？]|\.(?=[\u3400-\u9fff])")
# Fewer Latin words than this, within another script, are a term in that language's sentence.
LATIN_PASSAGE = regex.compile(
    r"\b(?:\p{Latin}[\p{Latin}\d'’-]*+[ ,:]++){3,}\p{Latin}[\p{Latin}\d-]*+"
)
KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
WORD = regex.compile(r"[\p{L}\p{M}]+")
CLEAR_LEAD = 3  # function words
ENGLISH_SHARE = 0.6  # of a part's other words


class Part(NamedTuple):
    start: int
    text: str
    language: Language


def parts_of(texts: Sequence[str]) -> list[list[Part]]:
    """Each text's sentences, cut again where the script changes.

    The texts are one record's: a title or keyword that does not show its language may be in that
    of the abstract.
    """
    pieces = [[(start, piece, votes_in(piece)) for start, piece in cut(text)] for text in texts]
    record: Counter[Language] = Counter()
    for text in pieces:
        for _, _, (usual, votes) in text:
            lead = max(votes.values(), default=0)
            if lead > max(1, votes.get(usual, 0)):
                record.update(votes)
    return [
        [Part(start, piece, choose(piece, *votes, record)) for start, piece, votes in text]
        for text in pieces
    ]


def cut(text: str) -> Iterator[tuple[int, str]]:
    prose = NOT_PROSE.sub(lambda found: " " * len(found[0]), text)
    for start, sentence in between(prose, [end.end() for end in SENTENCE_END.finditer(prose)]):
        if sentence.isascii() or not FOREIGN_WORD.search(sentence):
            yield start, sentence
        else:
            edges = [edge for found in LATIN_PASSAGE.finditer(sentence) for edge in found.span()]
            yield from ((start + at, piece) for at, piece in between(sentence, edges))


def between(text: str, edges: list[int]) -> list[tuple[int, str]]:
    spans = zip([0, *edges], [*edges, len(text)], strict=True)
    return [(start, text[start:end]) for start, end in spans if text[start:end].strip()]


@cache
def speakers(script: str) -> dict[str, list[Language]]:
    """The languages that have each function word. A Latin letter alone is as often a symbol."""
    found = defaultdict(list)
    for language in written_in(script):
        for word in language.markers:
            if len(word) > 1 or not word.isascii():
                found[word].append(language)
    return dict(found)


@cache
def foreign_markers() -> frozenset[str]:
    return frozenset(speakers(LATIN)) - ENGLISH.markers


def votes_in(text: str) -> tuple[Language, dict[Language, int]]:
    """The usual language of the text's script, and how many function words of each it has."""
    script = main_script(text, SCRIPTS)
    usual = written_in(script)[0]
    if not text.isascii() and KANA.search(text):
        return JAPANESE, {}
    if usual is CHINESE:
        return usual, {}
    # Capitals within a sentence mark names and acronyms: "Los Angeles", "MIT".
    words = text.split() if text.isascii() else WORD.findall(text)
    if words and words[0].istitle():
        words[0] = words[0].lower()
    if usual is ENGLISH and foreign_markers().isdisjoint(words):
        return usual, {}
    known = speakers(script)
    return usual, Counter(language for word in known.keys() & words for language in known[word])


def choose(
    text: str, usual: Language, votes: dict[Language, int], record: Counter[Language]
) -> Language:
    if not votes and not record:
        return usual
    best = max(written_in(usual.script), key=lambda one: 2 * votes.get(one, 0) + share(one, record))
    lead = votes.get(best, 0) - votes.get(usual, 0)
    if usual is not ENGLISH or best is ENGLISH:
        return best
    if lead + (best in record) >= CLEAR_LEAD:
        return best
    return ENGLISH if looks_english(text, best) else best


def share(language: Language, record: Counter[Language]) -> float:
    """The record's main language outweighs one stray word, but not two."""
    return 3 * (record[language] / max(record.values())) ** 2 if record else 0


def looks_english(text: str, rival: Language) -> bool:
    words = [word.lower() for word in WORD.findall(text) if word[1:].islower()]
    known = [
        word in commonest_tags()
        for word in words
        if word not in rival.markers or word in ENGLISH.markers
    ]
    return sum(known) >= ENGLISH_SHARE * len(known)
