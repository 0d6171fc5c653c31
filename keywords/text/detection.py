"""Cut a record's texts into parts, and tell each part's language from its script and its words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import regex

from keywords.text.english import ENGLISH
from keywords.text.language import Language
from keywords.text.languages import SCRIPTS, written_in
from keywords.text.lexicon import is_english
from keywords.text.scripts import FOREIGN_WORD, LATIN, main_script
from keywords.text.unspaced import JAPANESE

NOT_PROSE = re.compile(r"https?://\S+|</?[a-zA-Z][\w:]{0,20}/?>|\\[a-zA-Z]+|©.{0,200}$")
SENTENCE_END = re.compile(r"[.!?؟।](?<!\b\w\.)(?<!\bal\.)[\"”)]?\s+|[。！？]|\.(?=[\u3400-\u9fff])")
# Fewer Latin words than this, within another script, are a term in that language's sentence.
LATIN_PASSAGE = regex.compile(
    r"\b(?:\p{Latin}[\p{Latin}\d'’-]{0,40}+[ ,:]++){3,}\p{Latin}[\p{Latin}\d-]*+"
)
TRANSLATION = re.compile(r"\([^()]{20,}\)| = [^=]{20,}")  # as catalogues give parallel titles
KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
WORD = regex.compile(r"[\p{L}\p{M}]+")
CLEAR_LEAD = 3  # function words
ENGLISH_SHARE = 0.6  # of a part's other words


class Part(NamedTuple):
    start: int
    text: str
    language: Language


class Evidence(NamedTuple):
    start: int
    text: str
    usual: Language  # for its script
    votes: dict[Language, int]  # how many of each language's function words it has


def parts_of(texts: Sequence[str]) -> list[list[Part]]:
    """Each text's sentences, cut again where the language may change.

    The texts are one record's: a title or keyword that does not show its language may be in that
    of the abstract.
    """
    found = [[evidence_in(*piece) for piece in cut(text)] for text in texts]
    record: Counter[Language] = Counter()
    for _, _, usual, votes in chain(*found):
        if max(votes.values(), default=0) > votes.get(usual, 0) + 1:
            record.update(votes)
    return [[Part(e.start, e.text, choose(e, record)) for e in pieces] for pieces in found]


def cut(text: str) -> Iterator[tuple[int, str]]:
    prose = NOT_PROSE.sub(lambda found: " " * len(found[0]), text)
    for start, sentence in between(prose, [end.end() for end in SENTENCE_END.finditer(prose)]):
        others = passages(sentence)
        if not others:
            yield start, sentence
        else:
            yield from (
                (start + at, piece) for at, piece in between(sentence, list(chain(*others)))
            )


def passages(sentence: str) -> list[tuple[int, int]]:
    """Where a sentence may be in another language than the rest of it."""
    if not sentence.isascii() and FOREIGN_WORD.search(sentence):
        return [found.span() for found in LATIN_PASSAGE.finditer(sentence)]
    if ("(" in sentence or "=" in sentence) and not foreign_markers().isdisjoint(sentence.split()):
        return [found.span() for found in TRANSLATION.finditer(sentence)]
    return []


def between(text: str, edges: list[int]) -> list[tuple[int, str]]:
    spans = zip([0, *edges], [*edges, len(text)], strict=True)
    return [(start, text[start:end]) for start, end in spans if text[start:end].strip()]


@cache
def speakers(script: str) -> dict[str, list[Language]]:
    """The languages that have each function word. A plain letter alone is as often a symbol."""
    found = defaultdict(list)
    for language in written_in(script):
        for word in language.markers:
            if len(word) > 1 or (word.islower() and not word.isascii()):
                found[word].append(language)
    return dict(found)


@cache
def foreign_markers() -> frozenset[str]:
    return frozenset(speakers(LATIN)) - ENGLISH.markers


def evidence_in(start: int, text: str) -> Evidence:
    script = main_script(text, SCRIPTS)
    usual = JAPANESE if script != LATIN and KANA.search(text) else written_in(script)[0]
    # Capitals within a sentence mark names and acronyms: "Los Angeles", "MIT".
    words = text.lower().split() if text.isupper() else text.split()
    if words[0].istitle():
        words[0] = words[0].lower()
    if usual is ENGLISH and foreign_markers().isdisjoint(words):
        return Evidence(start, text, usual, {} if usual.markers.isdisjoint(words) else {usual: 1})
    known = speakers(script)
    votes = Counter(language for word in known.keys() & words for language in known[word])
    return Evidence(start, text, usual, votes)


def choose(evidence: Evidence, record: Counter[Language]) -> Language:
    _, text, usual, votes = evidence
    if not record and votes.keys() <= {usual}:
        return usual

    def fit(language: Language) -> float:
        """The record's main language outweighs one stray function word, but not two."""
        in_record = (record[language] / max(record.values())) ** 2 if record else 0
        own_letters = any(letter in text for letter in language.letters)
        return votes.get(language, 0) + 1.4 * in_record + 0.5 * own_letters

    best = max(written_in(usual.script), key=fit)
    lead = votes.get(best, 0) - votes.get(usual, 0)
    elsewhere = record[best] > votes.get(best, 0)
    if usual is not ENGLISH or best is ENGLISH or lead + elsewhere >= CLEAR_LEAD:
        return best
    has_a_case = lead > 0 or (lead == 0 and elsewhere)
    return best if has_a_case and not looks_english(text, best) else ENGLISH


def looks_english(text: str, rival: Language) -> bool:
    """Acronyms say nothing, and nor do names, where capitals show them."""
    words = [word for word in WORD.findall(text) if word[1:].islower() or text.isupper()]
    words = [w for w in words if w.lower() not in rival.markers or w.lower() in ENGLISH.markers]
    if not rival.capitalises_nouns:
        words = [word for word in words if word.islower()] or words
    return sum(is_english(word.lower()) for word in words) >= ENGLISH_SHARE * len(words)
