"""Mix profiles through the co-author network, and form a community round each topic."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from keywords.batches import batched
from keywords.matrices import Array, Sparse, binary, entries, top, unit_rows, without_diagonal
from keywords.topics.discovery import Topics, membership
from recommender.methods import Method

PEOPLE_AT_ONCE = 1000


@dataclass(frozen=True)
class Communities:
    topics: Topics
    members: Sparse  # people by topics: the cosine, for those who are in the community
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


def mixed_profiles(profiles: Sparse, ties: Sparse, alpha: float, people: list[int]) -> Sparse:
    """Some rows of U′ = U + αRU. The whole is far denser than U, so it is never formed."""
    return profiles[people] + alpha * (ties[people] @ profiles)


def form_communities(
    topics: Topics, profiles: Sparse, ties: Sparse, written: Sparse, method: Method
) -> Communities:
    directions = unit_rows(binary(topics.phrases)).T.tocsr()
    members = [sparse.csr_array((0, len(topics)), dtype=np.float32)]
    for people in batched(range(profiles.shape[0]), PEOPLE_AT_ONCE):
        mixed = unit_rows(mixed_profiles(profiles, ties, method.alpha, people))
        cosines = (mixed @ directions).toarray()
        best = cosines.max(axis=1, initial=0, keepdims=True)
        inside = cosines > np.maximum(method.min_cosine, method.min_share_of_best * best)
        members.append(sparse.csr_array(cosines * inside))
    joined = sparse.vstack(members, format="csr")
    # Unit rows, so that one prolific member does not speak for the whole community.
    output = unit_rows(written @ membership(topics.of_paper, len(topics)).T)
    favour = without_diagonal(joined.T @ output).toarray()
    return Communities(topics, joined, favour)
