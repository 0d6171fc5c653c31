"""Which phrases say what a paper is about."""

import numpy as np

from keywords.numerics.matrices import Array, column_counts, entries, top, with_values
from keywords.vectors.features import Features
from keywords.vectors.weighting import smooth_idf

KEYPHRASES = 10


def telling(features: Features, rows: Array | slice = slice(None)) -> Array:
    """Whether each phrase can name a subject: it is no boilerplate, and it is several words long
    or often stands in titles and keyword lists, going by the papers in `rows`."""
    papers = np.maximum(column_counts(features.phrase_counts[rows]), 1)
    in_headings = column_counts(features.headings[rows]) / papers
    return ~features.is_boilerplate & ((features.word_counts > 1) | (in_headings >= 0.4))


def keyphrases(features: Features) -> list[list[str]]:
    """Each paper's best phrases, as it writes them: by TF-IDF, favouring early and long ones."""
    counts, places = features.phrase_counts, features.phrase_places
    worth = smooth_idf(counts)
    worth *= np.where(features.word_counts > 1, 1, 0.3) * np.where(features.is_boilerplate, 0.3, 1)
    earliness = 1 / (1 + places.data / 15)
    scores = with_values(counts, (1 + np.log(counts.data)) * worth[counts.indices] * earliness)
    best = []
    for paper, written in enumerate(features.as_written):
        spellings = written.split("\t")
        chosen = entries(places, paper)[1][top(entries(scores, paper)[1], KEYPHRASES)]
        best.append([spellings[int(place) - 1] for place in chosen])
    return best
