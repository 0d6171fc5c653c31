"""Which papers are on the subject of a reader's library, if any are."""

import numpy as np

from keywords.numerics.matrices import Array, Sparse, top
from keywords.numerics.products import dot_products
from recommender.artefact.contents import Build

# A library matches if some paper has this cosine with it. Unrelated texts in one language reach
# about half of it, by their everyday words.
MIN_COSINE = 0.1
NEAREST = 300
CITING = 50  # of those, whose references are looked at too


def nearest_papers(build: Build, profile: Sparse, among: Array | None = None) -> Array:
    """Those close to a profile, the closest first. None are unless one has MIN_COSINE with it."""
    candidates = top(build.index.texts.likeness(profile)[0], NEAREST, among=among)
    # Among many papers that likeness is only rough, and finds no work that has just a title.
    cited = build.corpus.citations[candidates[:CITING]].indices
    candidates = np.union1d(candidates, cited if among is None else cited[among[cited]])
    cosines = dot_products(build.index.terms[candidates], profile)[:, 0]
    best = cosines.max(initial=0)
    if best < MIN_COSINE:
        return np.zeros(0, int)
    return candidates[top(cosines, NEAREST, above=min(best / 2, MIN_COSINE))]
