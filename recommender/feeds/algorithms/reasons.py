"""Why a paper is offered to a reader: the kinds of reason, and what they may refer to."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import Array, Sparse, entries
from recommender.artefact.contents import Build


class ReasonKind(Enum):
    """The wording of each kind of reason."""

    # What it says
    SHARED_PHRASES = "Shares {phrases} with your work"
    CHOSEN_PHRASES = "Shares {phrases} with papers that interest you"
    LIBRARY_PHRASES = "Shares {phrases} with your library"
    CO_AUTHORS_PHRASES = "Shares {phrases} with the work of your co-author {person}"
    CLOSE_TO_OWN = "Close to your paper {paper}"
    CLOSE_TO_ADVISED = "Close to {paper}, which you supervised"
    CLOSE_TO_SAVED = "Close to {paper}, which you saved"
    CLOSE_TO_OPENED = "Close to {paper}, which you opened"
    CLOSE_TO_CHOSEN = "Close to {paper}, from your interests"
    LIKE_LIBRARY = "Close to the papers in your library"
    SHARED_WORDS = "Shares uncommon words with {paper}"
    CLOSE_TO_CO_AUTHORS = "Close to {paper}, by your co-author {person}"
    CO_AUTHORS_WORDS = "Shares uncommon words with {paper}, by your co-author {person}"
    FAVOURED_TOPIC = "On {topic}, a subject that your {community} community also works on"

    # Who wrote it
    CO_AUTHOR_WROTE = "Written by your co-author {person}"
    CO_AUTHOR_WROTE_ELSEWHERE = "Written elsewhere by your co-author {person}"
    CITED_AUTHOR = "By {person}, whose work you cite"
    SECOND_DEGREE = "Written by {person}, who has published with your co-author {via}"

    # What it cites
    CITES_OWN = "Cites your paper {paper}"
    CITES_SEVERAL_OWN = "Cites {number} of your papers, among them {paper}"
    CITES_SAVED = "Cites {paper}, which you saved"
    BUILDS_ON = "Builds on {number} papers that you cite"
    BUILDS_ON_ONE = "Builds on a paper that you cite"

    # Who cites it
    CO_AUTHOR_CITED = "Cited by your co-author {person}"
    COLLEAGUES_CITED = "Cited by {number} colleagues, among them {person}"
    COLLEAGUES_AND_CO_AUTHOR_CITED = (
        "Cited by {number} colleagues, among them your co-author {person}"
    )
    CITED_BY_SAVED = "Cited by {paper}, which you saved"
    CITED_BY_ADVISED = "Cited by {paper}, which you supervised"
    CITED_BY_SIMILAR = "Cited by {paper}, which is close to your interests"
    CITED_BY_CO_AUTHORS_PAPER = "Cited in {paper}, by your co-author {person}"
    CITED_WITH_OWN = "Cited by {paper}, which also cites your work"
    CITED_WITH_REFERENCES = "Cited by {paper}, which builds on {number} papers that you cite"
    CITED_BY_CITED_AUTHOR = "Cited in {paper} by {person}, whose work you cite"
    CITED_BY_SECOND_DEGREE = (
        "Cited in {paper} by {person}, who has published with your co-author {via}"
    )
    CITED_BY = "Cited by {paper}"


class Reason(NamedTuple):
    """A fact read from the build. Each field but the first fills the slot of its name."""

    kind: ReasonKind
    phrases: tuple[int, ...] = ()
    paper: int | None = None
    person: int | None = None
    via: int | None = None
    topic: int | None = None
    community: int | None = None
    number: int = 0


@dataclass(frozen=True)
class ReasonContext:
    """What one reader's reasons may refer to. That of a public list holds nothing private."""

    person: int | None
    papers: dict[int, ReasonKind]  # those that stand for them, with how to speak of each
    library: Sparse | None = None
    likeness: Array = field(default_factory=lambda: np.zeros(0))  # of every paper to their profile

    @classmethod
    def researcher(cls, build: Build, person: int) -> "ReasonContext":
        advised = entries(build.corpus.advised, person)[0].tolist()
        own = dict.fromkeys(build.corpus.papers_of(person).tolist(), ReasonKind.CLOSE_TO_OWN)
        return cls(person, dict.fromkeys(advised, ReasonKind.CLOSE_TO_ADVISED) | own)

    def papers_that_are(self, role: ReasonKind) -> set[int]:
        return {paper for paper, own_role in self.papers.items() if own_role is role}
