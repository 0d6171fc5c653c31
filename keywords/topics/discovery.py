"""From phrases to topics, and each paper's place among them."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from keywords.features import Features
from keywords.keyphrases import telling
from keywords.matrices import (
    Array,
    Sparse,
    binary,
    column_counts,
    entries,
    incidence,
    scale_columns,
    top,
    unit_rows,
    unit_vectors,
)
from keywords.topics import graph, merging
from keywords.topics.labels import distinctive_phrases
from keywords.topics.settings import TopicSettings
from keywords.weighting import tf_idf

NO_TOPIC = -1


@dataclass(frozen=True)
class Topics:
    phrases: Sparse  # topics by phrases: the weight of each phrase that belongs
    of_paper: Array  # each paper's main topic, or NO_TOPIC
    closeness: Array  # each paper's cosine with its main topic
    likeness: Array  # topics by topics

    def __len__(self) -> int:
        return len(self.likeness)

    def heaviest_phrases(self, topic: int, count: int) -> Array:
        """The first is the topic's label."""
        phrases, weights = entries(self.phrases, topic)
        return phrases[top(weights, count)]

    def papers(self, topic: int) -> Array:
        """A topic's papers, the most typical first."""
        rows = np.flatnonzero(self.of_paper == topic)
        return rows[np.argsort(-self.closeness[rows], kind="stable")]


def topic_count(papers: int) -> int:
    """
    >>> [topic_count(papers) for papers in (5, 240, 2_752, 67_667)]
    [1, 12, 28, 81]
    """
    return max(1, min(round(2 * papers ** (1 / 3)), papers // 5))


def find_topics(
    features: Features, latent: Array, ours: Array, weights: Array, settings: TopicSettings
) -> Topics:
    """Topics of the papers in the rows `ours`. `weights` is each phrase's summed TF-IAF."""
    uses = binary(features.phrase_counts[ours])
    vertices = select_phrases(telling(features, ours), uses, weights, settings)
    if not len(vertices):
        nothing = sparse.csr_array((0, len(weights)), dtype=np.float32)
        return Topics(nothing, *nearest(latent, latent[:0]), np.zeros((0, 0)))

    vectors = unit_vectors(uses[:, vertices].T @ latent[ours])
    if settings.latent_relatedness:
        edges = graph.latent_relatedness(vectors)
    else:
        rows = np.flatnonzero(np.isin(features.sentence_papers, ours))
        sentences = features.sentences[rows][:, vertices]
        edges = graph.sentence_relatedness(sentences, features.is_heading[rows])
    vertex_weights = graph.vertex_weights(edges, weights[vertices])
    groups = grouped(edges, vertex_weights, len(ours), settings)

    centroids = unit_vectors(groups @ vectors)
    if settings.settling_rounds:
        centroids = settle(latent[ours], centroids, settings.settling_rounds)
        members = membership(nearest(latent[ours], centroids)[0], len(centroids))
        phrases = distinctive_phrases(features, ours, latent[ours], members, centroids)
        named = np.flatnonzero(np.diff(phrases.indptr))
        phrases, centroids = phrases[named], centroids[named]
        of_paper, closeness = nearest(latent, centroids)
    else:
        as_phrases = incidence(list(enumerate(vertices)), (len(vertices), len(weights)))
        phrases = scale_columns(groups, vertex_weights) @ as_phrases
        of_paper, closeness = nearest(tf_idf(features.phrase_counts), unit_rows(binary(phrases)))
    return Topics(phrases, of_paper, closeness, centroids @ centroids.T)


def select_phrases(
    is_telling: Array, uses: Sparse, weights: Array, settings: TopicSettings
) -> Array:
    papers = column_counts(uses)
    wanted = papers >= 2
    if settings.telling_phrases_only:
        wanted &= is_telling & (papers <= max(20, uses.shape[0] / 10))
    return top(np.where(wanted, weights, -1), settings.max_phrases, above=-1)


def grouped(edges: Sparse, weights: Array, papers: int, settings: TopicSettings) -> Sparse:
    """Groups by vertices, 0 or 1."""
    groups = merging.Groups(edges, graph.neighbour_groups(edges, weights, settings.neighbours))
    if settings.even_sizes:
        merged = merging.merge_lightest(groups, topic_count(papers))
    else:
        merged = merging.merge_best_pairs(groups, settings.min_interconnectivity)
    refined = merging.refine(edges, merged)
    pairs = [(group, vertex) for group, members in enumerate(refined) for vertex in members]
    return incidence(pairs, (len(refined), len(weights)))


def nearest(papers: Array | Sparse, topics: Array | Sparse) -> tuple[Array, Array]:
    """Each paper's closest topic, and their cosine."""
    of_paper, closeness = np.full(papers.shape[0], NO_TOPIC), np.zeros(papers.shape[0], np.float32)
    for start in range(0, papers.shape[0] if topics.shape[0] else 0, 5000):
        rows = slice(start, start + 5000)
        cosines: Sparse = papers[rows] @ topics.T
        cosines = cosines.toarray() if sparse.issparse(cosines) else cosines
        closeness[rows] = cosines.max(axis=1)
        of_paper[rows] = np.where(closeness[rows] > 0.01, cosines.argmax(axis=1), NO_TOPIC)
    return of_paper, closeness


def membership(of_paper: Array, topics: int) -> Sparse:
    """Topics by papers, 0 or 1."""
    placed = np.flatnonzero(of_paper != NO_TOPIC)
    return incidence(np.column_stack([of_paper[placed], placed]), (topics, len(of_paper)))


def settle(papers: Array, centroids: Array, rounds: int) -> Array:
    """Move each topic to the middle of the papers nearest to it. One that gets none is dropped."""
    for _ in range(rounds):
        sums = membership(nearest(papers, centroids)[0], len(centroids)) @ papers
        centroids = unit_vectors(sums[sums.any(axis=1)])
    return centroids
