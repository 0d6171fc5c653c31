"""How well each paper answers a text: BM25, blended with the latent space."""

from dataclasses import dataclass

import numpy as np

from keywords.numerics.matrices import Array, reciprocal, top, unit_vectors
from keywords.search.postings import Terms
from keywords.text.matching import query_readings
from keywords.vectors.texts import Texts
from recommender.artefact.contents import Build

PAIR_WEIGHT = 0.5
MEANING_WEIGHT = 0.6
EXAMPLES = 10  # best matches by words, which help to place a short query in the latent space
MIN_COSINE = 0.5  # for a paper that shares no word with the query
MAX_TERMS = 120


@dataclass(frozen=True)
class Relevance:
    stems: list[str]
    by_words: Array  # from 0 to 1, among our papers and again among outside works
    by_meaning: Array  # a cosine; zero for an outside work that has none of the words

    @property
    def scores(self) -> Array:
        """Zero for a paper that is no answer."""
        answers = (self.by_words > 0) | (self.by_meaning > MIN_COSINE)
        return (self.by_words + MEANING_WEIGHT * self.by_meaning.clip(0)) * answers


def relevance(build: Build, text: str) -> Relevance:
    postings = build.postings
    stems = postings.best_reading(query_readings(text))
    terms = postings.terms(stems).known
    by_words = word_scores(build, terms)
    outside = build.corpus.outside
    for kind in (~outside, outside):
        by_words[kind] *= reciprocal(by_words[kind].max(initial=0, keepdims=True))
    best = top(by_words, EXAMPLES, among=~outside)
    if not len(best):
        best = top(by_words, EXAMPLES)
    if not len(best):
        # The latent space still knows words that have been removed since the build.
        return Relevance(stems, by_words, np.zeros_like(by_words))

    texts = build.index.texts
    papers, inverse_lengths = texts.broad, texts.inverse_broad_lengths
    query = Texts.of(texts.space, postings.as_row(terms))
    own = query.coordinates[0, : papers.shape[1]]
    examples = by_words[best] ** 2 @ unit_vectors(papers[best])
    direction = unit_vectors(unit_vectors(own) + unit_vectors(examples)).astype(np.float32)
    cosines = papers @ direction * inverse_lengths
    # Among very many bare titles, some lie near any query by chance.
    return Relevance(stems, by_words, cosines * (~outside | (by_words > 0)))


def word_scores(build: Build, terms: Terms) -> Array:
    """Of a long text, only the terms that say most are looked up."""
    weights = (1 + np.log(terms.counts)) * np.where(terms.is_pair, PAIR_WEIGHT, 1)
    # A word that one paper alone has is worth most, though the space gives it no IDF.
    rarity = build.index.texts.space.idf[terms.rows]
    chosen = top(weights * np.where(rarity > 0, rarity, rarity.max(initial=1)), MAX_TERMS)
    return build.postings.bm25(terms.rows[chosen], weights[chosen])
