"""Cut a text into sentences, and cut those again where the language may change."""

import re
from collections.abc import Iterator
from itertools import chain

import regex

from keywords.text.markers import foreign_markers
from keywords.text.scripts import FOREIGN_WORD

NOT_PROSE = re.compile(r"https?://\S+|</?[a-zA-Z][\w:]{0,20}/?>|\\[a-zA-Z]+|©.{0,200}$")
SENTENCE_END = re.compile(r"[.!?؟।](?<!\b\w\.)(?<!\bal\.)[\"”)]?\s+|[。！？]|\.(?=[\u3400-\u9fff])")
# Fewer Latin words than this, within another script, are a term in that language's sentence.
LATIN_PASSAGE = regex.compile(
    r"\b(?:\p{Latin}[\p{Latin}\d'’-]{0,40}+[ ,:]++){3,}\p{Latin}[\p{Latin}\d-]*+"
)
TRANSLATION = re.compile(r"\([^()]{20,}\)| = [^=]{20,}")  # as catalogues give parallel titles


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
