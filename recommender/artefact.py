"""What a build holds. Papers, people, phrases and topics are known here by their rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from keywords.matrices import Array, Sparse, entries
from recommender.communities import Communities
from scholars.network.centrality import Centralities

# Raise this when what a build holds or means changes: older ones are then built again.
FORMAT = 1
NO_YEAR = -1
ADVISORS_SHARE = 0.25


@dataclass(frozen=True)
class Rows:
    """The database keys of a matrix's rows."""

    pks: Array  # ascending

    def __len__(self) -> int:
        return len(self.pks)

    def find(self, pk: int) -> int | None:
        row = int(np.searchsorted(self.pks, pk))
        return row if row < len(self.pks) and self.pks[row] == pk else None

    def keys(self, rows: Iterable[int]) -> list[int]:
        return self.pks[np.fromiter(rows, int)].tolist()


@dataclass(frozen=True)
class Corpus:
    """The repository's visible papers and its researchers, less the texts."""

    papers: Rows
    people: Rows
    ours: Array  # whether a person is on the staff list, if there is one
    years: Array
    recommendable: Array
    outside: Array
    written: Sparse  # W: people by the repository's own papers
    written_outside: Sparse
    advised: Sparse
    citations: Sparse  # citing by cited

    @cached_property
    def ages(self) -> Array:
        """Years before the newest papers. An undated paper counts as middling."""
        dated = self.years[self.years != NO_YEAR]
        if not len(dated):
            return np.zeros(len(self.years), np.float32)
        # A few mistyped years far in the future must not make every other paper old.
        now = np.quantile(dated, 0.995, method="lower")
        years = np.where(self.years == NO_YEAR, np.median(dated), self.years)
        return np.clip(now - years, 0, 100).astype(np.float32)

    @cached_property
    def credit(self) -> Sparse:
        """How much each paper says about each person. A supervised thesis says a little."""
        return self.written.maximum(self.advised * ADVISORS_SHARE)

    @cached_property
    def bylines(self) -> Sparse:
        return self.written.T.tocsr()

    @cached_property
    def citers(self) -> Sparse:
        return self.citations.T.tocsr()

    def papers_of(self, person: int) -> Array:
        return entries(self.written, person)[0]


@dataclass(frozen=True)
class Build:
    corpus: Corpus
    terms: Sparse  # papers by words and word pairs: TF-IDF, unit length
    interests: Sparse  # people by their papers, so that `interests @ terms` has unit length
    keyphrases: Sequence[str]  # each paper's, separated by tabs
    spellings: Sequence[str]  # of each phrase
    telling: Array  # whether a phrase can name a subject
    paper_phrases: Sparse  # TF × IAF, unit length
    profiles: Sparse  # U
    shared_papers: Sparse  # S, without its diagonal
    ties: Sparse  # R
    centralities: Centralities
    communities: dict[str, Communities]  # by method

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
