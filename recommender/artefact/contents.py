"""What a build holds. Phrases and topics are known here by their rows, as papers and people are."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from keywords.numerics.matrices import Array, Sparse, entries
from keywords.search.postings import Postings
from keywords.topics.labels import without_echoes
from recommender.corpus.communities import Communities
from recommender.corpus.matrices import Corpus
from recommender.corpus.methods import DEFAULT
from recommender.corpus.network_map import NetworkMap
from recommender.ranking.index import Index
from recommender.ranking.models import Rankers
from scholars.network.centrality import Centralities

# Raise this when what a build holds or means changes: older ones are then built again.
FORMAT = 8


@dataclass(frozen=True)
class Build:
    index: Index
    rankers: Rankers
    postings: Postings  # its rows are the columns of the index's terms
    keyphrases: Sequence[str]  # each paper's, separated by tabs
    spellings: Sequence[str]  # of each phrase
    phrase_keys: Array  # by which staff block a phrase; 0 for one in a single paper
    telling: Array  # whether a phrase can name a subject
    paper_phrases: Sparse  # TF × IAF, unit length
    profiles: Sparse  # U
    shared_papers: Sparse  # S, without its diagonal
    ties: Sparse  # R
    centralities: Centralities
    communities: dict[str, Communities]  # by method
    fields: Array  # of each of the default method's topics
    network_map: NetworkMap  # empty in a build that is only evaluated
    extent: Array  # counts of the repository's papers at the last whole build

    @property
    def corpus(self) -> Corpus:
        return self.index.corpus

    @property
    def shown(self) -> Communities:
        """The topics and communities that pages and exports show."""
        return self.communities[DEFAULT]

    def keyphrases_of(self, paper: int) -> list[str]:
        return self.keyphrases[paper].split("\t") if self.keyphrases[paper] else []

    def profile_of(self, person: int) -> tuple[Array, Array]:
        """Their phrases and those phrases' weights, less any that only departed papers gave."""
        phrases, weights = entries(self.profiles, person)
        papers, _ = entries(self.corpus.credit, person)
        used = np.isin(phrases, self.paper_phrases[papers].indices)
        return phrases[used], weights[used]

    def topic_phrases(self, topic: int, count: int, method: str = DEFAULT) -> list[str]:
        """The heaviest first, less those that only echo a heavier one."""
        heaviest = self.communities[method].topics.heaviest_phrases(topic, 3 * count)
        return self.spelled(heaviest)[:count]

    def spelled(self, phrases: Array) -> list[str]:
        return without_echoes([self.spellings[phrase] for phrase in phrases])
