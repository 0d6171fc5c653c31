"""Topics, and how they join into broad fields."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse, entries, reciprocal, top
from keywords.topics import merging
from keywords.topics.placing import NO_TOPIC, grouping, membership, renumbered


@dataclass(frozen=True)
class Topics:
    phrases: Sparse  # topics by phrases: the weight of each phrase that belongs
    of_paper: Array  # each paper's main topic, or NO_TOPIC
    closeness: Array  # each paper's cosine with its main topic
    likeness: Array  # topics by topics

    def __len__(self) -> int:
        return len(self.likeness)

    def heaviest_phrases(self, topic: int, count: int) -> Array:
        phrases, weights = entries(self.phrases, topic)
        return phrases[top(weights, count)]

    def papers(self, topic: int) -> Array:
        """A topic's papers, the most typical first."""
        rows = np.flatnonzero(self.of_paper == topic)
        return rows[np.argsort(-self.closeness[rows], kind="stable")]

    def next_to(self, topics: Array | list[int], count: int) -> Array:
        """The other topics that lie closest to any of these."""
        likeness = self.likeness[topics].max(axis=0, initial=0)
        likeness[topics] = 0
        return top(likeness, count)

    def only(self, papers: Array) -> "Topics":
        return replace(self, of_paper=self.of_paper[papers], closeness=self.closeness[papers])

    def with_gaps(self, is_gap: Array) -> "Topics":
        """The same papers in the same order, with one that has no topic in each gap."""
        of_paper = np.full(len(is_gap), NO_TOPIC, self.of_paper.dtype)
        closeness = np.zeros(len(is_gap), self.closeness.dtype)
        of_paper[~is_gap], closeness[~is_gap] = self.of_paper, self.closeness
        return replace(self, of_paper=of_paper, closeness=closeness)

    def regrouped(self, new_topics: Array) -> "Topics":
        """With each topic t made part of `new_topics[t]`, or left out if that is NO_TOPIC."""
        parts = grouping(new_topics)
        products = parts @ (parts @ self.likeness).T
        scale = reciprocal(np.sqrt(products.diagonal()))
        of_paper = renumbered(self.of_paper, new_topics)
        likeness = products * np.outer(scale, scale)
        return Topics(parts @ self.phrases, of_paper, self.closeness, likeness)


def find_fields(topics: Topics, ours: Array, neighbours: Sparse) -> Array:
    """Each topic's field. Merging goes on, now of whole topics, by the links between their papers.

    `neighbours` holds those links, for the papers in the rows `ours`.
    """
    if not len(topics):
        return np.zeros(0, int)
    members = membership(topics.of_paper[ours], len(topics))
    # Likeness finds a partner even for a topic that no link leads out of.
    links = members @ neighbours @ members.T + topics.likeness.clip(0.001)
    alone = membership(np.arange(len(topics)), len(topics))
    count = max(3, round(len(topics) ** 0.5))
    fields = merging.merge_lightest(merging.Groups(sparse.csr_array(links), alone), count)
    return merging.as_matrix(fields, len(topics)).argmax(axis=0)
