"""Tell a person's separate interests apart, from their papers."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from keywords.numerics.matrices import Array, top, unit_vectors
from keywords.numerics.products import sum_of_rows, values_at
from keywords.topics.placing import NO_TOPIC
from recommender.artefact.contents import Build

SAME_INTEREST = 0.5  # the mean cosine between its papers, in the latent space
SEQUEL = 0.6  # the cosine there between a paper and one that it follows on from
MAX_INTERESTS = 6
SINGLE_WORD = 0.3  # its worth as a name, beside that of a longer phrase


def directions(build: Build, papers: list[int]) -> Array:
    """On the main axes alone, about one a topic: the finer ones tell any two papers apart."""
    return unit_vectors(build.index.texts.coordinates[papers, : len(build.shown.topics) + 1])


def forerunners(build: Build, papers: list[int], earlier: list[int]) -> list[int | None]:
    """For each paper, the nearest of the earlier ones, if it is near enough to be its sequel."""
    if not earlier:
        return [None] * len(papers)
    cosines = directions(build, papers) @ directions(build, earlier).T
    return [earlier[row.argmax()] if row.max() >= SEQUEL else None for row in cosines]


def sort_papers(build: Build, papers: list[int], existing: list[list[int]]) -> list[int]:
    """For each paper, the place of its interest. Places past the existing ones are new."""
    vectors = directions(build, papers)
    centres = [directions(build, rows).sum(axis=0) / max(len(rows), 1) for rows in existing]
    places = np.full(len(papers), -1)
    if centres:
        likeness = vectors @ np.array(centres).T
        places = np.where(likeness.max(axis=1) >= SAME_INTEREST, likeness.argmax(axis=1), -1)

    loose = np.flatnonzero(places < 0)
    groups = np.zeros(len(loose), int)
    if len(loose) > 1:
        distances = 1 - (vectors[loose] @ vectors[loose].T)[np.triu_indices(len(loose), k=1)]
        groups = fcluster(linkage(distances.clip(0), "average"), 1 - SAME_INTEREST, "distance")
    for group in top(np.bincount(groups), max(MAX_INTERESTS - len(existing), 0)):
        members = loose[groups == group]
        places[members] = len(centres)
        centres.append(vectors[members].mean(axis=0))
    # Papers for which no new interest had room join the nearest.
    nearest = (vectors @ np.array(centres).T).argmax(axis=1)
    return np.where(places < 0, nearest, places).tolist()


def name_of(build: Build, papers: list[int], taken: set[str]) -> str:
    """The telling phrase that these papers share most and that others use too."""
    used = build.paper_phrases[papers]
    phrases, places, uses = np.unique(used.indices, return_inverse=True, return_counts=True)
    weights = np.bincount(places, used.data).astype(float) * uses * build.telling[phrases]
    # Of one paper's phrases, those that describe its topic say more than its own coinages.
    topics = build.shown.topics
    for topic in set(topics.of_paper[papers].tolist()) - {NO_TOPIC}:
        own = sum_of_rows(topics.phrases, [topic])
        weights *= 1 + 10 * np.sqrt(values_at(own, phrases) / own.data.max(initial=1e-9))
    best = {build.spellings[phrases[n]]: weights[n] for n in top(weights, len(taken) + 10)}
    names = sorted(best, key=lambda name: -best[name] * (1 if " " in name else SINGLE_WORD))
    return next((name for name in names if name.lower() not in taken), "other papers")
