"""Cluster papers' unit vectors: spherical k-means, with splits and merges between its runs."""

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse, binary, unit_vectors
from keywords.topics.placing import membership, nearest

SPLIT_AND_MERGE_PASSES = 2
# A split must gain this many times what its merge loses, and this much in summed cosines.
MIN_GAIN_RATIO = 2
MIN_GAIN = 0.5


def cluster(papers: Array, centroids: Array, rounds: int) -> Array:
    """Each paper's topic, starting from these centroids."""
    for _ in range(SPLIT_AND_MERGE_PASSES):
        centroids = spherical_kmeans(papers, centroids, rounds // 4)
        centroids = split_and_merge(papers, centroids)
    centroids = spherical_kmeans(papers, centroids, rounds)
    of_paper, _ = nearest(papers, centroids)
    return of_paper


def smoothed(papers: Array, neighbours: Sparse, rounds: int) -> Array:
    """Move each paper to the middle of its neighbours, again and again. Dense regions draw
    together, so that topics part where papers are few and not through a subject's middle."""
    pull = binary(neighbours) + 2 * sparse.eye_array(len(papers), dtype=np.float32)
    for _ in range(rounds):
        papers = unit_vectors(pull @ papers)
    return papers


def spherical_kmeans(papers: Array, centroids: Array, rounds: int) -> Array:
    """Move each topic to the middle of the papers nearest to it. One that gets none is dropped."""
    for _ in range(rounds):
        of_paper, _ = nearest(papers, centroids)
        sums = membership(of_paper, len(centroids)) @ papers
        centroids = unit_vectors(sums[sums.any(axis=1)])
    return centroids


def split_and_merge(papers: Array, centroids: Array) -> Array:
    """K-means can leave two subjects in one topic, and one subject in two. Split the first and
    join the second, where that brings papers much closer to their topics."""
    of_paper, _ = nearest(papers, centroids)
    sums = membership(of_paper, len(centroids)) @ papers
    # The length of a sum of unit vectors is their summed cosine with its direction.
    fits = np.linalg.norm(sums, axis=1)
    halves = [halved(papers[of_paper == topic]) for topic in range(len(sums))]
    gains = np.array([np.linalg.norm(half, axis=1).sum() for half in halves]) - fits
    losses = fits[:, None] + fits - np.linalg.norm(sums[:, None] + sums, axis=2)
    # An infinite loss rules a merge out. Each topic takes part in one change at most.
    np.fill_diagonal(losses, np.inf)
    for split in np.argsort(-gains):
        if np.isinf(losses[split]).all():
            continue
        losses[split] = losses[:, split] = np.inf
        kept, freed = np.unravel_index(losses.argmin(), losses.shape)
        if gains[split] <= max(MIN_GAIN_RATIO * losses[kept, freed], MIN_GAIN):
            break
        sums[kept] += sums[freed]
        sums[[split, freed]] = halves[split]
        losses[[kept, freed]] = losses[:, [kept, freed]] = np.inf
    return unit_vectors(sums)


def halved(papers: Array) -> Array:
    """The sums of the two groups that they fall into."""
    if len(papers) < 2:
        return np.zeros((2, papers.shape[1]), np.float32)
    least_typical = papers[(papers @ papers.sum(axis=0)).argmin()]
    opposite = papers[(papers @ least_typical).argmin()]
    centroids = spherical_kmeans(papers, np.array([least_typical, opposite]), rounds=5)
    of_paper, _ = nearest(papers, centroids)
    return membership(of_paper, 2) @ papers
