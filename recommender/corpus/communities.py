"""Mix profiles through the co-author network, and form a community round each topic."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import (
    Array,
    Sparse,
    binary,
    entries,
    reciprocal,
    row_lengths,
    top,
    unit_rows,
    unit_vectors,
    without_diagonal,
)
from keywords.runtime.batches import batched
from keywords.topics.placing import grouping, membership
from keywords.topics.tree import Topics
from recommender.corpus.methods import Method
from scholars.network.ties import small_teams

PEOPLE_AT_ONCE = 1000
THREADS = 2  # SciPy's products let go of the interpreter's lock


@dataclass(frozen=True)
class Communities:
    topics: Topics
    members: Sparse  # people by topics: the closeness, for those who are in the community
    favour: Array  # topics by topics: how much the row's members have written on the column

    def of_person(self, person: int) -> Array:
        """The topics of a person's communities, the closest first."""
        topics, cosines = entries(self.members, person)
        return topics[top(cosines, len(topics))]

    def roll(self, topic: int, written: Sparse) -> tuple[Array, Array]:
        """A community's members and their numbers of papers on its topic, the most first."""
        cosines = self.members[:, [topic]].toarray()[:, 0]
        papers = (written @ (self.topics.of_paper == topic)).astype(int)
        people = top((papers + cosines) * (cosines > 0), len(cosines))
        return people, papers[people]

    def regrouped(self, new_topics: Array) -> "Communities":
        """With each topic t made part of `new_topics[t]`, or left out if that is NO_TOPIC."""
        parts = grouping(new_topics)
        favour = parts @ (parts @ self.favour).T
        np.fill_diagonal(favour, 0)
        return Communities(self.topics.regrouped(new_topics), self.members @ parts.T, favour.T)


def mixed_profiles(profiles: Sparse, ties: Sparse, alpha: float, people: list[int]) -> Sparse:
    """Some rows of U′ = U + αRU. The whole is far denser than U, so it is never formed."""
    return profiles[people] + alpha * (ties[people] @ profiles)


def form_communities(
    topics: Topics, profiles: Sparse, ties: Sparse, credit: Sparse, method: Method
) -> Communities:
    """A person's closeness to a topic is the cosine of their mixed profile with its phrases and,
    for `method.papers_share` of it, how much of their mixed output lies in that topic."""
    directions = unit_rows(binary(topics.phrases)).T.tocsr()
    output = small_teams(credit) @ membership(topics.of_paper, len(topics)).T
    along = profiles @ directions  # mixing is linear, so it can come after this

    def memberships(people: list[int]) -> Sparse:
        closeness = mixed_profiles(along, ties, method.alpha, people).toarray()
        share = method.papers_share
        if share:
            by_papers = mixed_profiles(output, ties, method.alpha, people).toarray()
            closeness = (1 - share) * unit_vectors(closeness) + share * unit_vectors(by_papers)
        else:
            lengths = row_lengths(mixed_profiles(profiles, ties, method.alpha, people))
            closeness *= reciprocal(lengths)[:, None]
        best = closeness.max(axis=1, initial=0, keepdims=True)
        inside = closeness > np.maximum(method.min_cosine, method.min_share_of_best * best)
        return sparse.csr_array(closeness * inside)

    with ThreadPoolExecutor(THREADS) as pool:
        parts = pool.map(memberships, batched(range(profiles.shape[0]), PEOPLE_AT_ONCE))
    no_one = sparse.csr_array((0, len(topics)), dtype=np.float32)
    joined = sparse.vstack([no_one, *parts], format="csr")
    # Unit rows, so that one prolific member does not speak for the whole community.
    favour = without_diagonal(joined.T @ unit_rows(output)).toarray()
    return Communities(topics, joined, favour)
