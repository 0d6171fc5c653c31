"""A signed-in reader's ranking: their public papers, and what they have told us in private."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse, binary, incidence, unit_rows
from keywords.numerics.products import dot_products, product, total
from recommender.artefact.contents import Build
from recommender.corpus.matrices import ADVISORS_SHARE
from recommender.feeds.algorithms.co_authors import co_authors_beside
from recommender.feeds.algorithms.less_of import lowered
from recommender.feeds.algorithms.library_matches import MIN_COSINE, nearest_papers
from recommender.feeds.algorithms.rankings import Ranking, rank
from recommender.feeds.algorithms.reasons import ReasonContext, ReasonKind
from recommender.ranking.authors import By
from recommender.ranking.index import unit_profiles
from recommender.ranking.readers import Readers
from recommender.ranking.reranking import best_first
from recommender.ranking.scoring import Scorer, Shortlist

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
CLOSE = 0.08  # cosine from which a new paper concerns the reader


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
    less_of: list[int] = field(default_factory=list)  # their subjects are lowered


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


def is_close(build: Build, wanted: InterestProfile, rows: Array) -> Array:
    """Whether each paper is close to any one of those that stand for a reader, or their library."""
    terms = build.index.terms[rows]
    close = np.zeros(len(rows), bool)
    if wanted.papers:
        close |= dot_products(build.index.terms[list(wanted.papers)], terms).max(axis=0) >= CLOSE
    if wanted.library is not None:
        close |= dot_products(terms, wanted.library)[:, 0] >= MIN_COSINE
    return close


@dataclass(frozen=True)
class UserRanker:
    """Ranks the `offered` papers for one reader."""

    build: Build
    user_profile: UserProfile
    offered: Array | None = None

    @cached_property
    def saved(self) -> list[int]:
        roles = self.user_profile.wanted.papers
        return [row for row, role in roles.items() if role is ReasonKind.CLOSE_TO_SAVED]

    @cached_property
    def readers(self) -> Readers:
        build, user_profile = self.build, self.user_profile
        person, wanted = user_profile.person, user_profile.wanted
        written = row_of(build, user_profile.written)
        cited = product(written, build.corpus.citations)
        selves = [] if person is None else [(0, person)]
        return Readers(
            build.index,
            selves=incidence(selves, (1, len(build.corpus.people))),
            papers=weighted_papers(build, wanted),
            known=binary(
                total(written, cited, row_of(build, user_profile.known + user_profile.hidden))
            ),
            library=None if wanted.library is None else LIBRARY * wanted.library,
            saved=row_of(build, self.saved, AS_CITED),
        )

    @cached_property
    def unknown(self) -> Array:
        """Whether each paper is offered, may be recommended, and is not known to the reader."""
        allowed = Scorer(self.readers).allowed[0]
        return allowed if self.offered is None else allowed & self.offered

    @cached_property
    def allowed(self) -> Array:
        """The ranker learns from researchers. For someone who has a library and no papers of their
        own it would fall back on what is popular, so they get only what is close in subject."""
        wanted = self.user_profile.wanted
        if wanted.library is None or not WEIGHTS.keys() >= set(wanted.papers.values()):
            return self.unknown
        is_near = np.zeros(len(self.unknown), bool)
        for profile in (wanted.library, profile_of(self.build, InterestProfile(wanted.papers))):
            is_near[nearest_papers(self.build, profile, self.offered)] = True
        return self.unknown & is_near

    def rank(self, count: int, by: By = By.ANYONE) -> Ranking:
        wanted = self.user_profile.wanted
        context = ReasonContext(self.user_profile.person, wanted.papers, wanted.library)
        [ranking] = rank(self.build, self.readers, [context], self.allowed, count, self.adjust, by)
        return self.with_less(ranking, ranking.shortlist)

    def co_authors(self, strangers: Ranking) -> Ranking:
        ranking = co_authors_beside(strangers, self.allowed)
        return self.with_less(ranking, best_first(self.adjust(ranking.shortlist)))

    def adjust(self, shortlist: Shortlist) -> Shortlist:
        saved, hidden, terms = self.saved, self.user_profile.hidden, self.build.index.terms
        papers, scores = shortlist.only(~is_muted(self.build, self.user_profile, shortlist.papers))
        if saved or hidden:
            cosines = dot_products(terms[papers], terms[saved + hidden])
            pull = cosines[:, : len(saved)].max(axis=1, initial=0)
            push = cosines[:, len(saved) :].max(axis=1, initial=0)
            scores = scores + PULL_OF_SAVED * pull - PUSH_OF_HIDDEN * push
        return Shortlist(papers, scores)

    def with_less(self, ranking: Ranking, shortlist: Shortlist) -> Ranking:
        return replace(ranking, shortlist=lowered(self.build, self.user_profile.less_of, shortlist))


def rank_for(build: Build, user_profile: UserProfile, count: int, by: By = By.ANYONE) -> Ranking:
    return UserRanker(build, user_profile).rank(count, by)
