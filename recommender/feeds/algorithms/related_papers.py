"""The papers most like a given one: the university's own, and then a few from outside."""

import numpy as np

from keywords.numerics.matrices import Array, top
from recommender.artefact.contents import Build

MIN_COSINE = 0.02
MIN_OUTSIDE_COSINE = 0.1  # among very many titles, some share a word with any paper
MAX_OUTSIDE = 3
PLACES_AN_OUTSIDE_WORK = 3  # one place in this many is kept for them


def related_papers(build: Build, paper: int, count: int) -> Array:
    corpus = build.corpus
    cosines = build.index.texts.likeness(build.index.terms[paper : paper + 1])[0]
    cosines *= corpus.recommendable
    cosines[paper] = 0
    outside = top(cosines, MAX_OUTSIDE, above=MIN_OUTSIDE_COSINE, among=corpus.outside)
    kept = min(len(outside), count // PLACES_AN_OUTSIDE_WORK)
    ours = top(cosines, count - kept, above=MIN_COSINE, among=~corpus.outside)
    return np.concatenate([ours, outside])[:count]
