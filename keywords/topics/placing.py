"""Give each paper its topic."""

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse, binary, incidence, unit_vectors

NO_TOPIC = -1
PAPERS_AT_ONCE = 5000
MENDING_MARGIN = 2


def nearest(papers: Array | Sparse, topics: Array | Sparse) -> tuple[Array, Array]:
    """Each paper's closest topic, and their cosine."""
    of_paper, closeness = np.full(papers.shape[0], NO_TOPIC), np.zeros(papers.shape[0], np.float32)
    for start in range(0, papers.shape[0] if topics.shape[0] else 0, PAPERS_AT_ONCE):
        rows = slice(start, start + PAPERS_AT_ONCE)
        cosines: Sparse = papers[rows] @ topics.T
        cosines = cosines.toarray() if sparse.issparse(cosines) else cosines
        closeness[rows] = cosines.max(axis=1)
        of_paper[rows] = np.where(closeness[rows] > 0.01, cosines.argmax(axis=1), NO_TOPIC)
    return of_paper, closeness


def membership(of_paper: Array, topics: int) -> Sparse:
    """Topics by papers, 0 or 1."""
    placed = np.flatnonzero(of_paper != NO_TOPIC)
    return incidence(np.column_stack([of_paper[placed], placed]), (topics, len(of_paper)))


def grouping(new_topics: Array) -> Sparse:
    """New topics by the old ones that they are made of."""
    return membership(new_topics, int(new_topics.max(initial=NO_TOPIC)) + 1)


def renumbered(of_paper: Array, new_topics: Array) -> Array:
    """Each paper's topic, once topic t is called `new_topics[t]`. NO_TOPIC stays."""
    return np.append(new_topics, NO_TOPIC)[of_paper]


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
        sums = membership(nearest(papers, centroids)[0], len(centroids)) @ papers
        centroids = unit_vectors(sums[sums.any(axis=1)])
    return centroids


def split_and_merge(papers: Array, centroids: Array) -> Array:
    """Settling can leave two subjects in one topic, and one subject in two. Split the first and
    join the second, where that brings papers much closer to their topics."""
    of_paper = nearest(papers, centroids)[0]
    sums = membership(of_paper, len(centroids)) @ papers
    # The length of a sum of unit vectors is their summed cosine with its direction.
    fits = np.linalg.norm(sums, axis=1)
    halves = [halved(papers[of_paper == topic]) for topic in range(len(sums))]
    gains = np.array([np.linalg.norm(half, axis=1).sum() for half in halves]) - fits
    losses = fits[:, None] + fits - np.linalg.norm(sums[:, None] + sums, axis=2)
    np.fill_diagonal(losses, np.inf)
    for split in np.argsort(-gains):
        if np.isinf(losses[split]).all():
            continue
        losses[split] = losses[:, split] = np.inf
        kept, freed = np.unravel_index(losses.argmin(), losses.shape)
        if gains[split] <= max(MENDING_MARGIN * losses[kept, freed], 0.5):
            break
        sums[kept] += sums[freed]
        sums[[split, freed]] = halves[split]
        losses[[kept, freed]] = losses[:, [kept, freed]] = np.inf
    return unit_vectors(sums)


def halved(papers: Array) -> Array:
    """The sums of the two groups that they fall into."""
    if len(papers) < 2:
        return np.zeros((2, papers.shape[1]), np.float32)
    first = papers[(papers @ papers.sum(axis=0)).argmin()]
    seeds = spherical_kmeans(papers, np.array([first, papers[(papers @ first).argmin()]]), 5)
    return membership(nearest(papers, seeds)[0], 2) @ papers
