"""A signed-in reader's ranking: their public papers, and what they have told us in private."""

from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse, binary, incidence, unit_rows
from keywords.numerics.products import dot_products, product
from recommender.artefact.contents import Build
from recommender.corpus.matrices import ADVISORS_SHARE
from recommender.feeds.algorithms.rankings import Ranking, rank
from recommender.feeds.algorithms.reasons import ReasonContext, ReasonKind
from recommender.ranking.authors import By
from recommender.ranking.index import unit_profiles
from recommender.ranking.scoring import Shortlist
from recommender.ranking.signals import Readers

# Beside the reader's own latest paper, which weighs 1.
WEIGHTS = {
    ReasonKind.CLOSE_TO_SAVED: 0.5,
    ReasonKind.CLOSE_TO_CHOSEN: 1.0,
    ReasonKind.CLOSE_TO_OPENED: 0.1,
}
AS_CITED = 2.0  # a saved paper, beside all that their own papers cite
LIBRARY = 1.0  # beside all their papers together
# Points, on scores with a spread of one, for a cosine of 1 with a saved or a hidden paper.
PULL_OF_SAVED = 6.0
PUSH_OF_HIDDEN = 3.0


@dataclass(frozen=True)
class InterestProfile:
    """Papers by row, each with how the reader came by it, and the terms of any library."""

    papers: dict[int, ReasonKind]
    library: Sparse | None = None

    def __bool__(self) -> bool:
        return bool(self.papers) or (self.library is not None and self.library.nnz > 0)

    def __repr__(self) -> str:
        """In full, as it is part of a cache key."""
        terms = [] if self.library is None else [self.library.indices, self.library.data]
        papers = [(row, role.name) for row, role in self.papers.items()]
        return f"InterestProfile({papers}, {[part.tolist() for part in terms]})"


@dataclass(frozen=True)
class UserProfile:
    person: int | None
    wanted: InterestProfile
    muted: list[InterestProfile] = field(default_factory=list)
    chosen: list[InterestProfile] = field(default_factory=list)  # what is near these is never muted
    written: list[int] = field(default_factory=list)  # what they cite is known to them too
    known: list[int] = field(default_factory=list)
    hidden: list[int] = field(default_factory=list)


def row_of(build: Build, papers: list[int], weights: Array | float = 1) -> Sparse:
    values = np.full(len(papers), weights, np.float32)
    parts = (values, (np.zeros(len(papers), np.int32), np.array(papers, np.int32)))
    return sparse.csr_array(parts, shape=(1, len(build.corpus.papers)))


def weighted_papers(build: Build, interest_profile: InterestProfile) -> Sparse:
    rows, roles = list(interest_profile.papers), list(interest_profile.papers.values())
    is_own = [role not in WEIGHTS for role in roles]
    own = build.index.paper_weights[rows] * is_own
    own *= [ADVISORS_SHARE if role is ReasonKind.CLOSE_TO_ADVISED else 1 for role in roles]
    weights = own / (own.max(initial=0) or 1) + [WEIGHTS.get(role, 0) for role in roles]
    return unit_profiles(row_of(build, rows, weights), build.index.terms)


def profile_of(build: Build, interest_profile: InterestProfile) -> Sparse:
    own = product(weighted_papers(build, interest_profile), build.index.terms)
    if interest_profile.library is not None:
        own = own + LIBRARY * interest_profile.library
    return unit_rows(own)


def is_muted(build: Build, user_profile: UserProfile, rows: Array) -> Array:
    """Whether each paper is nearer to a muted interest than to what the reader still wants."""
    if not user_profile.muted:
        return np.zeros(len(rows), bool)
    wanted = [user_profile.wanted, *filter(None, user_profile.chosen)]
    interests = [*wanted, *user_profile.muted]
    profiles = sparse.vstack([profile_of(build, interest) for interest in interests], "csr")
    texts = build.index.texts.only(rows)
    nearness = texts.likeness(profiles) + texts.latent_likeness(profiles) / 4
    return nearness.argmax(axis=0) >= len(wanted)


def rank_for(
    build: Build,
    user_profile: UserProfile,
    count: int,
    offered: Array | bool = True,
    by: By = By.ANYONE,
) -> Ranking:
    corpus, terms = build.corpus, build.index.terms
    person, wanted, hidden = user_profile.person, user_profile.wanted, user_profile.hidden
    saved = [row for row, role in wanted.papers.items() if role is ReasonKind.CLOSE_TO_SAVED]
    written = row_of(build, user_profile.written)
    cited = written @ corpus.citations
    readers = Readers(
        build.index,
        selves=incidence([] if person is None else [(0, person)], (1, len(corpus.people))),
        papers=weighted_papers(build, wanted),
        known=binary(written + cited + row_of(build, user_profile.known + hidden)),
        library=None if wanted.library is None else LIBRARY * wanted.library,
        saved=row_of(build, saved, AS_CITED),
    )

    def adjust(shortlist: Shortlist) -> Shortlist:
        papers, scores = shortlist.only(~is_muted(build, user_profile, shortlist.papers))
        if saved or hidden:
            cosines = dot_products(terms[papers], terms[saved + hidden])
            pull = cosines[:, : len(saved)].max(axis=1, initial=0)
            push = cosines[:, len(saved) :].max(axis=1, initial=0)
            scores = scores + PULL_OF_SAVED * pull - PUSH_OF_HIDDEN * push
        return Shortlist(papers, scores)

    context = ReasonContext(person, wanted.papers, wanted.library)
    return next(rank(build, readers, [context], offered, count, adjust, by))
