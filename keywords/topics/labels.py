"""The phrases that describe topics whose papers are known."""

import numpy as np
from scipy import sparse

from keywords.features import Features
from keywords.keyphrases import telling
from keywords.matrices import Array, Sparse, binary, column_counts, unit_vectors


def distinctive_phrases(
    features: Features, rows: Array, latent: Array, members: Sparse, centroids: Array
) -> Sparse:
    """Topics by phrases. Each telling phrase goes to the topic that uses it most.

    It weighs more the more of the topic's papers and titles have it, the fewer other papers do,
    and the nearer it lies to the topic's centre. `latent` and `members` cover the papers in `rows`.
    """
    uses = binary(features.phrase_counts[rows])
    within = (members @ uses).tocoo()
    order = np.argsort(-within.data, kind="stable")
    best = order[np.unique(within.col[order], return_index=True)[1]]
    best = best[(within.data[best] >= 2) & telling(features, rows)[within.col[best]]]
    if not len(best):
        return sparse.csr_array(within.shape, dtype=np.float32)
    topics, phrases, papers = within.row[best], within.col[best], within.data[best]

    in_headings = (members @ features.headings[rows])[topics, phrases]
    share = papers / column_counts(uses)[phrases]
    cosines = (unit_vectors(uses[:, phrases].T @ latent) * centroids[topics]).sum(axis=1)
    weights = (papers + in_headings) * share**0.6 * np.maximum(cosines, 0.01) ** 2
    weights *= np.where(features.word_counts[phrases] > 1, 1, 0.5)
    return sparse.csr_array((weights, (topics, phrases)), within.shape, np.float32)
