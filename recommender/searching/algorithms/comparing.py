"""How alike two texts are, under any of the weights and measures."""

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import multi_hot, scale_columns, scale_rows
from keywords.search.postings import UNKNOWN
from keywords.text.matching import query_readings
from keywords.text.types import BREAK
from keywords.vectors.similarity import cosine, likenesses
from keywords.vectors.texts import Texts
from keywords.vectors.weighting import GLOBAL_WEIGHTS, LOCAL_WEIGHTS
from recommender.artefact.contents import Build


def compare(build: Build, texts: list[str], weight: str, rarity: str) -> dict[str, float]:
    """By their stemmed words, whose rarity is that in the repository, and in the latent space."""
    postings, space = build.postings, build.index.texts.space
    streams = [postings.best_reading(query_readings(text)) for text in texts]
    words = [[stem for stem in stream if stem != BREAK] for stream in streams]
    vocabulary = list(dict.fromkeys(words[0] + words[1]))
    if not vocabulary:
        return likenesses(np.zeros(1), np.zeros(1))
    each_word = multi_hot([word] for word in words[0] + words[1])
    split = len(words[0])
    counts = sparse.csr_array([each_word[:split].sum(axis=0), each_word[split:].sum(axis=0)])

    rows = postings.terms(vocabulary).words.rows
    uses = sparse.csr_array((len(vocabulary), len(postings.lengths)), dtype=np.float32)
    if len(postings.keys):
        uses = scale_rows(postings.counts[rows], rows != UNKNOWN)
    weights = scale_columns(LOCAL_WEIGHTS[weight](counts), GLOBAL_WEIGHTS[rarity](uses.T.tocsr()))
    result = likenesses(*weights.toarray())

    placed = (Texts.of(space, postings.as_row(postings.terms(stream))) for stream in streams)
    first, second = (text.coordinates[0] for text in placed)
    if first.any() and second.any():
        result["latent"] = float(cosine(first, second))
    return result
