"""From phrases to topics, and each paper's place among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import (
    Array,
    Sparse,
    binary,
    column_counts,
    incidence,
    scale_columns,
    top,
    unit_rows,
    unit_vectors,
)
from keywords.topics import graph, merging
from keywords.topics.anchors import Anchor, kept_apart
from keywords.topics.clustering import cluster, smoothed
from keywords.topics.labels import distinctive_phrases, worth_as_labels
from keywords.topics.placing import (
    NO_TOPIC,
    membership,
    nearest,
    renumbered,
)
from keywords.topics.settings import TopicSettings
from keywords.topics.tree import Topics
from keywords.vectors.features import Features
from keywords.vectors.keyphrases import telling
from keywords.vectors.neighbours import neighbour_graph
from keywords.vectors.space import Space, SpaceSettings
from keywords.vectors.texts import Texts
from keywords.vectors.weighting import tf_idf

LATENT_DIMENSIONS = 160
PAPER_NEIGHBOURS = 10
PHRASE_NEIGHBOURS = 15


@dataclass(frozen=True)
class TopicInputs:
    """What topics are found in. Only the papers in the rows `ours` have a say."""

    features: Features
    latent: Array  # a unit vector a paper
    ours: Array
    weights: Array  # each phrase's summed TF-IAF

    @cached_property
    def uses(self) -> Sparse:
        return binary(self.features.phrase_counts[self.ours])

    @cached_property
    def is_telling(self) -> Array:
        return telling(self.features, self.ours)

    @cached_property
    def is_common(self) -> Array:
        return column_counts(self.uses) > max(20, len(self.ours) / 10)

    @cached_property
    def neighbours(self) -> Sparse:
        """Between our papers. In a small corpus, ten would reach into other topics."""
        papers = len(self.ours)
        count = np.clip(papers // topic_count(papers) // 4, 1, PAPER_NEIGHBOURS)
        return neighbour_graph(self.latent[self.ours], int(count))


def topic_count(papers: int) -> int:
    """
    >>> [topic_count(papers) for papers in (5, 240, 2_752, 67_667)]
    [1, 12, 28, 81]
    """
    return max(1, min(round(2 * papers ** (1 / 3)), papers // 5))


def size_factor(papers: int) -> float:
    """From 0 at 5,000 papers to 1 at 50,000. A small corpus is noisy, and gains by smoothing. A
    large one has many topics, which differ in the fine detail that smoothing blurs."""
    return float(np.clip(np.log10(max(papers, 1) / 5000), 0, 1))


def paper_directions(term_counts: Sparse, ours: Array) -> Array:
    """A unit vector a paper. Topics have a space of their own, fitted on the rows `ours`, because
    outside papers must have no say in them."""
    settings = SpaceSettings(LATENT_DIMENSIONS, whitening=size_factor(len(ours)) / 2)
    space = Space.fitted_on(term_counts[ours], settings)
    return Texts.of(space, term_counts).directions()


def find_topics(
    inputs: TopicInputs, settings: TopicSettings, kept: Sequence[Anchor] = ()
) -> Topics:
    """`kept` are earlier topics that must not be split, or lost in a larger one."""
    vertices = select_phrases(inputs, settings)
    if not len(vertices):
        return no_topics(inputs)

    papers = inputs.latent[inputs.ours]
    if settings.smoothing:
        rounds = round(10 - 8 * size_factor(len(inputs.ours)))
        papers = smoothed(papers, inputs.neighbours, rounds)
    phrase_vectors = unit_vectors(inputs.uses[:, vertices].T @ papers)
    if settings.latent_relatedness:
        edges = neighbour_graph(phrase_vectors, PHRASE_NEIGHBOURS)
    else:
        edges = sentence_edges(inputs, vertices)
    vertex_weights = graph.vertex_weights(edges, inputs.weights[vertices])
    groups = grouped(edges, vertex_weights, len(inputs.ours), settings)
    centroids = unit_vectors(groups @ phrase_vectors)

    if settings.kmeans_rounds:
        # The groups of phrases only seed a clustering of the papers.
        of_paper = np.full(len(inputs.latent), NO_TOPIC)
        of_paper[inputs.ours] = cluster(papers, centroids, settings.kmeans_rounds)
        of_paper = kept_apart(kept, of_paper, inputs.latent)
        return described(inputs, of_paper[inputs.ours])
    # The groups of phrases are the topics.
    as_phrases = incidence(list(enumerate(vertices)), (len(vertices), len(inputs.weights)))
    phrases = scale_columns(groups, vertex_weights) @ as_phrases
    of_paper, closeness = by_phrases(inputs.features, phrases)
    return Topics(phrases, of_paper, closeness, likeness=centroids @ centroids.T)


def no_topics(inputs: TopicInputs) -> Topics:
    papers = len(inputs.latent)
    return Topics(
        phrases=sparse.csr_array((0, len(inputs.weights)), dtype=np.float32),
        of_paper=np.full(papers, NO_TOPIC),
        closeness=np.zeros(papers, np.float32),
        likeness=np.zeros((0, 0)),
    )


def sentence_edges(inputs: TopicInputs, vertices: Array) -> Sparse:
    features = inputs.features
    rows = np.flatnonzero(np.isin(features.sentence_papers, inputs.ours))
    sentences = features.sentences[rows][:, vertices]
    return graph.sentence_relatedness(sentences, features.is_heading[rows])


def by_phrases(features: Features, topic_phrases: Sparse) -> tuple[Array, Array]:
    """Each paper's topic and closeness to it, by the phrases that they share."""
    return nearest(tf_idf(features.phrase_counts), unit_rows(binary(topic_phrases)))


def select_phrases(inputs: TopicInputs, settings: TopicSettings) -> Array:
    """The vertices of the semantic graph, heaviest first."""
    wanted = column_counts(inputs.uses) >= 2
    if settings.telling_phrases_only:
        wanted &= inputs.is_telling
        uncommon = wanted & ~inputs.is_common
        # Where nearly all phrases are common, as in a very narrow repository, they must serve.
        if uncommon.sum() > wanted.sum() / 2:
            wanted = uncommon
    return top(np.where(wanted, inputs.weights, -1), settings.max_phrases, above=-1)


def grouped(edges: Sparse, weights: Array, papers: int, settings: TopicSettings) -> Sparse:
    """Groups by vertices, 0 or 1."""
    groups = merging.Groups(edges, graph.neighbour_groups(edges, weights, settings.neighbours))
    if settings.even_sizes:
        merged = merging.merge_lightest(groups, topic_count(papers))
    else:
        merged = merging.merge_best_pairs(groups, settings.min_interconnectivity)
    return merging.as_matrix(merging.refine(edges, merged), len(weights))


def described(inputs: TopicInputs, of_ours: Array) -> Topics:
    """A topic that has no phrase of its own is dropped. Its papers, like those from outside, go to
    the nearest."""
    members = membership(of_ours, of_ours.max(initial=0) + 1)
    features = inputs.features
    latent = inputs.latent[inputs.ours]
    worth = inputs.is_telling * worth_as_labels(
        features.spellings, features.word_counts, inputs.is_common
    )
    headings = features.headings[inputs.ours]
    phrases = distinctive_phrases(inputs.uses, headings, worth, latent, members)

    is_named = np.diff(phrases.indptr) > 0
    named = np.flatnonzero(is_named)
    centroids = unit_vectors(members[named] @ latent)
    of_paper, closeness = nearest(inputs.latent, centroids)

    # Our papers in a named topic stay there, even if another is nearer.
    new_numbers = np.where(is_named, np.cumsum(is_named) - 1, NO_TOPIC)
    of_ours = renumbered(of_ours, new_numbers)
    stays = of_ours != NO_TOPIC
    rows = inputs.ours[stays]
    topics = of_ours[stays]
    of_paper[rows] = topics
    closeness[rows] = np.einsum("ij,ij->i", inputs.latent[rows], centroids[topics])
    return Topics(phrases[named], of_paper, closeness, centroids @ centroids.T)
