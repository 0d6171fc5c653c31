"""Which phrases say what a paper is about."""

import numpy as np

from keywords.numerics.matrices import Array, column_counts, entries, top, with_values
from keywords.vectors.features import Features
from keywords.vectors.weighting import smooth_idf

KEYPHRASES = 10
MIN_HEADING_SHARE = 0.4  # of the papers that use a single word
SINGLE_WORD_WEIGHT = 0.3
BOILERPLATE_WEIGHT = 0.3
HALF_WEIGHT_PLACE = 15  # a paper's phrase in this place weighs half


def telling(features: Features, rows: Array | slice = slice(None)) -> Array:
    """Whether each phrase can name a subject: it is no boilerplate, and it is several words long
    or often stands in titles and keyword lists, going by the papers in `rows`."""
    papers = np.maximum(column_counts(features.phrase_counts[rows]), 1)
    in_headings = column_counts(features.headings[rows]) / papers
    is_specific = (features.word_counts > 1) | (in_headings >= MIN_HEADING_SHARE)
    return is_specific & ~features.is_boilerplate


def keyphrases(features: Features) -> list[list[str]]:
    """Each paper's best phrases, as it writes them: by TF-IDF, favouring early and long ones."""
    counts = features.phrase_counts
    places = features.phrase_places
    by_length = np.where(features.word_counts > 1, 1, SINGLE_WORD_WEIGHT)
    by_boilerplate = np.where(features.is_boilerplate, BOILERPLATE_WEIGHT, 1)
    worth = smooth_idf(counts) * (by_length * by_boilerplate)
    earliness = 1 / (1 + places.data / HALF_WEIGHT_PLACE)
    scores = with_values(counts, (1 + np.log(counts.data)) * worth[counts.indices] * earliness)
    best = []
    for paper, written in enumerate(features.as_written):
        spellings = written.split("\t")
        _, own_places = entries(places, paper)
        _, own_scores = entries(scores, paper)
        chosen = own_places[top(own_scores, KEYPHRASES)]
        best.append([spellings[int(place) - 1] for place in chosen])
    return best
