"""Know a topic again, in a later build, by the papers that it had."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import Array, Sparse, reciprocal, unit_vectors
from keywords.topics.placing import NO_TOPIC, membership, renumbered

# Of a topic's earlier papers, the share that must be the anchor's, and the other way round.
INTACT = 0.75
# A new paper is on the subject if it fits the anchor as well as all but this share of its own do.
LOOSEST_FIT = 0.25


class AnchorCounts(NamedTuple):
    """How many papers of each of an anchor's four kinds each topic has."""

    papers: Array
    others: Array
    alike: Array
    unlike: Array


@dataclass(frozen=True)
class Anchor:
    """What each paper of a build is to an earlier topic. An outside paper is none of these."""

    papers: Array  # it was in the topic
    others: Array  # it was here then, and not in the topic
    alike: Array  # it came later, and is on the subject
    unlike: Array  # it came later, and is not

    @classmethod
    def of(cls, papers: Array, is_new: Array, ours: Array, terms: Sparse | None) -> "Anchor":
        """With no `terms` to go by, every new paper is taken to be on the subject."""
        papers = papers & ours
        new = is_new & ours & ~papers
        alike = new if terms is None else new & fits(papers, terms)
        return cls(papers, others=ours & ~papers & ~new, alike=alike, unlike=new & ~alike)

    def may_be(self, of_paper: Array, topics: int) -> Array:
        """Whether each topic is mostly this one: in its earlier papers, and in all of them."""
        counts = self.counts(of_paper, topics)
        in_earlier = counts.papers > counts.others
        in_all = counts.papers + counts.alike > counts.others + counts.unlike
        return in_earlier & in_all

    def share_in(self, of_paper: Array, topics: int) -> Array:
        """How much of it each topic holds."""
        return count_by_topic(self.papers, of_paper, topics) / max(self.papers.sum(), 1)

    def is_intact(self, of_paper: Array, topics: int) -> bool:
        """Some topic is this one, and it has neither been split nor swallowed a neighbour."""
        counts = self.counts(of_paper, topics)
        is_whole = self.share_in(of_paper, topics) >= INTACT
        is_pure = counts.papers >= INTACT * (counts.papers + counts.others)
        return bool((self.may_be(of_paper, topics) & is_whole & is_pure).any())

    def counts(self, of_paper: Array, topics: int) -> AnchorCounts:
        return AnchorCounts(
            papers=count_by_topic(self.papers, of_paper, topics),
            others=count_by_topic(self.others, of_paper, topics),
            alike=count_by_topic(self.alike, of_paper, topics),
            unlike=count_by_topic(self.unlike, of_paper, topics),
        )


def count_by_topic(counted: Array, of_paper: Array, topics: int) -> Array:
    return np.bincount(of_paper[counted & (of_paper != NO_TOPIC)], minlength=topics)


def fits(papers: Array, terms: Sparse) -> Array:
    """Whether each paper is as like these as they are like each other. Rows have unit length."""
    if not papers.any():
        return papers
    total = papers.astype(np.float32) @ terms
    products = terms @ total
    squared_length = total @ total
    # Each of them is compared with the sum of the rest, as it would otherwise match itself.
    own = products[papers]
    among_them = (own - 1) * reciprocal(np.sqrt((squared_length - 2 * own + 1).clip(0)))
    least = max(np.quantile(among_them, LOOSEST_FIT), 0.01)
    return products > least * np.sqrt(squared_length)


def kept_apart(anchors: Sequence[Anchor], of_paper: Array, latent: Array) -> Array:
    """Each paper's topic, once every anchor that is not intact has been given a new one.

    That holds its papers, and the new ones on its subject that are nearer to it than to their own.
    """
    of_paper = of_paper.copy()
    for anchor in anchors:
        topics = of_paper.max(initial=NO_TOPIC) + 1
        if not anchor.papers.any() or anchor.is_intact(of_paper, topics):
            continue
        new_topic = topics
        of_paper[anchor.papers] = new_topic
        centroids = unit_vectors(membership(of_paper, topics + 1) @ latent)
        rows = np.flatnonzero(anchor.alike)
        to_own = np.einsum("ij,ij->i", latent[rows], centroids[of_paper[rows]])
        to_new = latent[rows] @ centroids[new_topic]
        of_paper[rows[to_new >= to_own]] = new_topic
    return of_paper


def fields_kept_apart(anchors: Sequence[Anchor], fields: Array, of_paper: Array) -> Array:
    """Each topic's field, once every anchor that is not intact has been given a new one, of the
    topics that are mostly its papers."""
    fields = fields.copy()
    for anchor in anchors:
        count = fields.max(initial=NO_TOPIC) + 1
        if not anchor.is_intact(renumbered(of_paper, fields), count):
            fields[anchor.may_be(of_paper, len(fields))] = count
    _, without_gaps = np.unique(fields, return_inverse=True)
    return without_gaps
