"""A topic's phrases, placed so that those used together lie together and none covers another."""

from typing import NamedTuple
from unicodedata import east_asian_width

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, binary, strongest, unit_rows, without_diagonal
from recommender.artefact.topic_tree import Tier
from scholars.network.small_graphs import positions

WIDTH = 430
LINES = 13
LINE_HEIGHT = 28
SMALLEST = 12.5
LARGEST = 21
PHRASES = 20
LINKS_EACH = 2
PAPERS = 3000


class Word(NamedTuple):
    text: str
    x: float
    y: float
    size: float
    width: float


class PhraseGraph(NamedTuple):
    words: list[Word]
    links: list[tuple[Word, Word]]
    width: int = WIDTH
    height: int = LINES * LINE_HEIGHT


def phrase_graph(tier: Tier, row: int) -> PhraseGraph:
    build = tier.build
    topics = tier.communities.topics
    texts = tier.phrases[row][:PHRASES]
    if len(texts) < 3:
        return PhraseGraph([], [])
    columns = {build.spellings[p]: p for p in topics.heaviest_phrases(row, 3 * PHRASES)[::-1]}
    papers = build.paper_phrases[topics.papers(row)[:PAPERS]]
    uses = unit_rows(binary(papers[:, [columns[text] for text in texts]]).T.tocsr())
    links = strongest(without_diagonal(uses @ uses.T), LINKS_EACH)
    links = sparse.triu(links.maximum(links.T), format="csr")

    words: dict[int, Word] = {}
    for place, (text, wish) in enumerate(zip(texts, positions(links + links.T), strict=True)):
        size = round(SMALLEST + (LARGEST - SMALLEST) / (1 + place / 2), 1)
        if word := fitted(text, size, wish, list(words.values())):
            words[place] = word
    pairs = zip(*links.nonzero(), strict=True)
    drawn = [(words[a], words[b]) for a, b in pairs if a in words and b in words]
    return PhraseGraph(list(words.values()), drawn)


def fitted(text: str, size: float, wish: Array, placed: list[Word]) -> Word | None:
    """At the free spot nearest to the one wished for, which is within −1 to 1."""
    width = size * sum(1 if east_asian_width(letter) in "WF" else 0.58 for letter in text) + 10
    xs, ys = np.meshgrid(
        np.arange(width / 2, WIDTH - width / 2, 4), (np.arange(LINES) + 0.5) * LINE_HEIGHT
    )
    wanted = (wish * 0.8 + 1) / 2 * (WIDTH, LINES * LINE_HEIGHT)
    distances = np.hypot(xs - wanted[0], ys - wanted[1])
    for other in placed:
        distances[(ys == other.y) & (abs(xs - other.x) < (width + other.width) / 2 + 8)] = np.inf
    if not np.isfinite(distances).any():
        return None
    best = distances.argmin()
    return Word(text, round(xs.flat[best], 1), float(ys.flat[best]), size, round(width, 1))
