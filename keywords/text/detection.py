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
RECORD_WEIGHT = 1.4  # the record's main language outweighs one stray function word, but not two
LETTERS_WEIGHT = 0.5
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
    by_text = [[evidence_in(start, piece) for start, piece in cut(text)] for text in texts]
    record_votes: Counter[Language] = Counter()
    for evidence in chain(*by_text):
        votes = evidence.votes
        # Only a part that is clearly not in its script's usual language speaks for the record.
        if max(votes.values(), default=0) > votes.get(evidence.usual, 0) + 1:
            record_votes.update(votes)
    return [
        [Part(evidence.start, evidence.text, choose(evidence, record_votes)) for evidence in found]
        for found in by_text
    ]


def cut(text: str) -> Iterator[tuple[int, str]]:
    """Pieces that are each in one language, and where they start."""
    prose = NOT_PROSE.sub(lambda found: " " * len(found[0]), text)
    sentence_ends = [found.end() for found in SENTENCE_END.finditer(prose)]
    for start, sentence in between(prose, sentence_ends):
        spans = passages(sentence)
        if not spans:
            yield start, sentence
            continue
        for offset, piece in between(sentence, list(chain(*spans))):
            yield start + offset, piece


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
def languages_by_marker(script: str) -> dict[str, list[Language]]:
    """The languages that have each function word. A plain letter alone is as often a symbol."""
    found = defaultdict(list)
    for language in written_in(script):
        for word in language.markers:
            if len(word) > 1 or (word.islower() and not word.isascii()):
                found[word].append(language)
    return dict(found)


@cache
def foreign_markers() -> frozenset[str]:
    return frozenset(languages_by_marker(LATIN)) - ENGLISH.markers


def evidence_in(start: int, text: str) -> Evidence:
    script = main_script(text, SCRIPTS)
    usual = JAPANESE if script != LATIN and KANA.search(text) else written_in(script)[0]
    # Capitals within a sentence mark names and acronyms: "Los Angeles", "MIT".
    words = text.lower().split() if text.isupper() else text.split()
    if words[0].istitle():
        words[0] = words[0].lower()
    if usual is ENGLISH and foreign_markers().isdisjoint(words):
        # The commonest case, which needs no counting.
        has_marker = not ENGLISH.markers.isdisjoint(words)
        return Evidence(start, text, ENGLISH, {ENGLISH: 1} if has_marker else {})
    known = languages_by_marker(script)
    votes = Counter(language for word in known.keys() & words for language in known[word])
    return Evidence(start, text, usual, votes)


def choose(evidence: Evidence, record_votes: Counter[Language]) -> Language:
    usual = evidence.usual
    votes = evidence.votes
    if not record_votes and votes.keys() <= {usual}:
        return usual
    most_votes = max(record_votes.values(), default=1)

    def fit(language: Language) -> float:
        in_record = (record_votes[language] / most_votes) ** 2
        score = votes.get(language, 0) + RECORD_WEIGHT * in_record
        if any(letter in evidence.text for letter in language.letters):
            score += LETTERS_WEIGHT
        return score

    best = max(written_in(usual.script), key=fit)
    if usual is not ENGLISH or best is ENGLISH:
        return best
    # Most text in Latin letters is English, so another language has to make its case.
    lead = votes.get(best, 0) - votes.get(ENGLISH, 0)
    is_used_elsewhere = record_votes[best] > votes.get(best, 0)
    if is_used_elsewhere:
        lead += 1
    if lead >= CLEAR_LEAD:
        return best
    if lead > 0 and not looks_english(evidence.text, best):
        return best
    return ENGLISH


def looks_english(text: str, rival: Language) -> bool:
    """Acronyms say nothing, and nor do names, where capitals show them."""
    words = [word for word in WORD.findall(text) if word[1:].islower() or text.isupper()]
    words = [w for w in words if w.lower() not in rival.markers or w.lower() in ENGLISH.markers]
    if not rival.capitalises_nouns:
        words = [word for word in words if word.islower()] or words
    return sum(is_english(word.lower()) for word in words) >= ENGLISH_SHARE * len(words)
