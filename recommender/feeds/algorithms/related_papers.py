"""The papers most like a given one: the university's own, and then a few from outside."""

import numpy as np

from keywords.numerics.matrices import Array, Sparse, top
from keywords.numerics.products import dot_products
from recommender.artefact.contents import Build

MIN_COSINE = 0.02
MIN_OUTSIDE_COSINE = 0.1  # among very many titles, some share a word with any paper
MAX_OUTSIDE = 3
PLACES_AN_OUTSIDE_WORK = 3  # one place in this many is kept for them
SOUGHT_TERMS = 20
CANDIDATES = 100


def related_papers(build: Build, paper: int, count: int) -> Array:
    allowed = build.corpus.recommendable.copy()
    allowed[paper] = False
    terms = build.index.terms[paper : paper + 1]
    outside = closest_outside(build, terms, allowed & build.corpus.outside)
    kept = min(len(outside), count // PLACES_AN_OUTSIDE_WORK)
    [cosines] = build.index.texts.likeness(terms)
    ours = top(cosines, count - kept, above=MIN_COSINE, among=allowed & ~build.corpus.outside)
    return np.concatenate([ours, outside])[:count]


def closest_outside(build: Build, terms: Sparse, allowed: Array) -> Array:
    """The search index finds the candidates, as it alone holds every bare title."""
    if not allowed.any():
        return np.zeros(0, int)
    heaviest = top(terms.data, SOUGHT_TERMS)
    scores = build.postings.bm25(terms.indices[heaviest], terms.data[heaviest])
    candidates = top(scores, CANDIDATES, among=allowed)
    cosines = dot_products(build.index.terms[candidates], terms)[:, 0]
    return candidates[top(cosines, MAX_OUTSIDE, above=MIN_OUTSIDE_COSINE)]
