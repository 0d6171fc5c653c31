"""A signed-in reader's ranking: their public papers, and what they have told us in private."""

from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from keywords.matrices import Array, Sparse, binary, incidence, unit_rows
from keywords.products import dot_products, product
from recommender.artefact import Build
from recommender.corpus import ADVISORS_SHARE
from recommender.ranking.index import unit_profiles
from recommender.ranking.lists import Ranking, rank
from recommender.ranking.reasons import Because, Grounds
from recommender.ranking.scoring import Shortlist
from recommender.ranking.signals import Readers

# Beside the reader's own latest paper, which weighs 1.
WEIGHTS = {
    Because.CLOSE_TO_SAVED: 0.5,
    Because.CLOSE_TO_CHOSEN: 1.0,
    Because.CLOSE_TO_OPENED: 0.1,
}
AS_CITED = 2.0  # a saved paper, beside all that their own papers cite
LIBRARY = 1.0  # beside all their papers together
# Points, on scores with a spread of one, for a cosine of 1 with a saved or a hidden paper.
PULL_OF_SAVED = 6.0
PUSH_OF_HIDDEN = 3.0


@dataclass(frozen=True)
class Strand:
    """Papers by row, each with how the reader came by it, and the terms of any library."""

    papers: dict[int, Because]
    library: Sparse | None = None

    def __bool__(self) -> bool:
        return bool(self.papers) or (self.library is not None and self.library.nnz > 0)

    def __repr__(self) -> str:
        """In full, as lists are remembered by it."""
        terms = [] if self.library is None else [self.library.indices, self.library.data]
        papers = [(row, role.name) for row, role in self.papers.items()]
        return f"Strand({papers}, {[part.tolist() for part in terms]})"


@dataclass(frozen=True)
class Taste:
    person: int | None
    wanted: Strand
    muted: list[Strand] = field(default_factory=list)
    chosen: list[Strand] = field(default_factory=list)  # what is near these is never muted
    written: list[int] = field(default_factory=list)  # what they cite is known to them too
    known: list[int] = field(default_factory=list)
    hidden: list[int] = field(default_factory=list)


def row_of(build: Build, papers: list[int], weights: Array | float = 1) -> Sparse:
    values = np.full(len(papers), weights, np.float32)
    parts = (values, (np.zeros(len(papers), np.int32), np.array(papers, np.int32)))
    return sparse.csr_array(parts, shape=(1, len(build.corpus.papers)))


def weighted_papers(build: Build, strand: Strand) -> Sparse:
    rows, roles = list(strand.papers), list(strand.papers.values())
    own = build.index.paper_weights[rows] * [role not in WEIGHTS for role in roles]
    own *= [ADVISORS_SHARE if role is Because.CLOSE_TO_ADVISED else 1 for role in roles]
    weights = own / (own.max(initial=0) or 1) + [WEIGHTS.get(role, 0) for role in roles]
    return unit_profiles(row_of(build, rows, weights), build.index.terms)


def profile_of(build: Build, strand: Strand) -> Sparse:
    own = product(weighted_papers(build, strand), build.index.terms)
    return unit_rows(own if strand.library is None else own + LIBRARY * strand.library)


def is_muted(build: Build, taste: Taste, rows: Array) -> Array:
    """Whether each paper is nearer to a muted interest than to what the reader still wants."""
    if not taste.muted:
        return np.zeros(len(rows), bool)
    wanted = [taste.wanted, *filter(None, taste.chosen)]
    profiles = sparse.vstack([profile_of(build, s) for s in [*wanted, *taste.muted]], "csr")
    texts = build.index.texts.only(rows)
    nearness = texts.likeness(profiles) + texts.latent_likeness(profiles) / 4
    return nearness.argmax(axis=0) >= len(wanted)


def rank_for(build: Build, taste: Taste, count: int, offered: Array | bool = True) -> Ranking:
    corpus, terms, library = build.corpus, build.index.terms, taste.wanted.library
    saved = [row for row, role in taste.wanted.papers.items() if role is Because.CLOSE_TO_SAVED]
    written = row_of(build, taste.written)
    readers = Readers(
        build.index,
        selves=incidence(
            [] if taste.person is None else [(0, taste.person)], (1, len(corpus.people))
        ),
        papers=weighted_papers(build, taste.wanted),
        known=binary(
            written + written @ corpus.citations + row_of(build, taste.known + taste.hidden)
        ),
        library=None if library is None else LIBRARY * library,
        saved=row_of(build, saved, AS_CITED),
    )

    def adjust(shortlist: Shortlist) -> Shortlist:
        papers, scores = shortlist.only(~is_muted(build, taste, shortlist.papers))
        if saved or taste.hidden:
            cosines = dot_products(terms[papers], terms[saved + taste.hidden])
            pull, push = (part.max(axis=1, initial=0) for part in np.hsplit(cosines, [len(saved)]))
            scores = scores + PULL_OF_SAVED * pull - PUSH_OF_HIDDEN * push
        return Shortlist(papers, scores)

    grounds = Grounds(taste.person, taste.wanted.papers, library)
    return next(rank(build, readers, [grounds], offered, count, adjust))
