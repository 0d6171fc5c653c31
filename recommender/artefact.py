"""What a build holds. Phrases and topics are known here by their rows, as papers and people are."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from keywords.matrices import Array, Sparse
from recommender.communities import Communities
from recommender.corpus import Corpus
from recommender.network.charting import Chart
from recommender.ranking.index import Index
from recommender.ranking.scoring import Rankers
from scholars.network.centrality import Centralities

# Raise this when what a build holds or means changes: older ones are then built again.
FORMAT = 2


@dataclass(frozen=True)
class Build:
    index: Index
    rankers: Rankers
    term_keys: Array  # of each column of the index's terms, ascending
    keyphrases: Sequence[str]  # each paper's, separated by tabs
    spellings: Sequence[str]  # of each phrase
    telling: Array  # whether a phrase can name a subject
    paper_phrases: Sparse  # TF × IAF, unit length
    profiles: Sparse  # U
    shared_papers: Sparse  # S, without its diagonal
    ties: Sparse  # R
    centralities: Centralities
    communities: dict[str, Communities]  # by method
    chart: Chart = field(default_factory=Chart)  # empty in a build that is only evaluated

    @property
    def corpus(self) -> Corpus:
        return self.index.corpus

    @property
    def shown(self) -> Communities:
        """The topics and communities that pages and exports show."""
        return self.communities["default"]

    def keyphrases_of(self, paper: int) -> list[str]:
        return self.keyphrases[paper].split("\t") if self.keyphrases[paper] else []

    def topic_phrases(self, topic: int, count: int, method: str = "default") -> list[str]:
        """The label, then further phrases, less those that differ only by a hyphen."""
        distinct: dict[str, str] = {}
        for phrase in self.communities[method].topics.heaviest_phrases(topic, 2 * count):
            spelling = self.spellings[phrase]
            distinct.setdefault(spelling.lower().replace("-", " "), spelling)
        return list(distinct.values())[:count]
