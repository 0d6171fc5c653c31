"""Reasons from what a paper says: the phrases and the words that it shares with a reader."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import (
    Array,
    Sparse,
    entries,
    top,
    unit_vectors,
    with_values,
)
from keywords.numerics.products import dot_products, sum_of_rows, values_at
from keywords.numerics.ragged import row_sizes
from keywords.search.postings import term_keys
from keywords.text.matching import likeliest_reading
from recommender.artefact.contents import Build
from recommender.feeds.algorithms.reasons import Reason, ReasonContext, ReasonKind

SHOWN_PHRASES = 3
TRIED_IN_LIBRARY = 50  # phrases of one paper or person, the heaviest
# Cosines, to which common terms add nothing.
CLOSE = 0.07
WORTH_MENTIONING = 0.02
# Cosines in the latent space.
SAME_SUBJECT = 0.35
SAME_FIELD = 0.27
# A term is common if this share of the papers use it, and they are enough to go by.
COMMON_SHARE = 0.05
COMMON_PAPERS = 50
RARE_SHARE = 0.025


class SharedPhrases:
    """Finds the telling phrases that a paper or a person has in common with one reader."""

    def __init__(self, build: Build, context: ReasonContext) -> None:
        self.build = build
        self.library = context.library
        own = context.papers_that_are(ReasonKind.CLOSE_TO_OWN)
        papers = {
            ReasonKind.SHARED_PHRASES: own,
            ReasonKind.CHOSEN_PHRASES: context.papers.keys() - own,
        }
        self.weights = {
            kind: sum_of_rows(build.paper_phrases, list(rows))
            for kind, rows in papers.items()
            if rows
        }

    def among(self, phrases: Array, weights: Array) -> Reason | None:
        weights = weights * self.build.telling[phrases]
        for kind, theirs in self.weights.items():
            shared = phrases[top(weights * values_at(theirs, phrases), SHOWN_PHRASES)]
            if len(shared):
                return Reason(kind, phrases=tuple(shared.tolist()))
        if self.library is None:
            return None
        heaviest = phrases[top(weights, TRIED_IN_LIBRARY)].tolist()
        found = tuple(filter(self.is_in_library, heaviest))[:SHOWN_PHRASES]
        return Reason(ReasonKind.LIBRARY_PHRASES, phrases=found) if found else None

    @cached_property
    def library_keys(self) -> set[int]:
        assert self.library is not None
        return set(self.build.postings.keys[self.library.indices].tolist())

    def is_in_library(self, phrase: int) -> bool:
        """A library keeps terms alone, so it must have each word, and each beside the next."""
        keys = keys_of(self.build.spellings[phrase])
        return bool(keys) and self.library_keys.issuperset(keys)


@lru_cache(maxsize=20_000)
def keys_of(spelling: str) -> tuple[int, ...]:
    words, pairs = term_keys(likeliest_reading(spelling))
    return (*words, *pairs)


class Likeness(NamedTuple):
    cosine: float = 0
    latent: float = 0  # their cosine on the broad axes
    terms: int = 0  # that the two texts share
    has_rare_term: bool = False

    @property
    def is_close(self) -> bool:
        """A word or two can give a short title a high cosine by chance."""
        is_enough = self.terms + self.has_rare_term > 2
        return is_enough and self.cosine >= CLOSE and self.latent >= SAME_SUBJECT

    @property
    def is_worth_mentioning(self) -> bool:
        is_enough = self.terms > 2 or self.has_rare_term
        return is_enough and self.cosine >= WORTH_MENTIONING and self.latent >= SAME_FIELD


class SharedWords:
    """How like the reader's papers and library some papers are, by their uncommon terms."""

    def __init__(self, build: Build, context: ReasonContext, papers: list[int]) -> None:
        self.context = context
        texts = build.index.texts
        # Papers count by their length, or a host of bare titles would make every word look rare.
        all_papers = build.postings.lengths.sum()
        terms = texts.terms[papers]
        is_common = users_of(build, terms.indices) > max(COMMON_SHARE * all_papers, COMMON_PAPERS)
        terms = with_values(terms, terms.data * ~is_common)
        directions = unit_vectors(texts.broad[papers])

        def compared(others: Sparse, points: Array) -> Iterator[tuple[int, Likeness]]:
            """For each paper, the place of the nearest of the others, and how near that is."""
            cosines = dot_products(others, terms)
            nearest = cosines.argmax(axis=0)
            latent = np.vecdot(directions, unit_vectors(points[nearest]))
            for place, other in enumerate(nearest.tolist()):
                shared = np.intersect1d(
                    entries(terms, place)[0], entries(others, other)[0], assume_unique=True
                )
                is_rare = bool((users_of(build, shared) <= RARE_SHARE * all_papers).any())
                yield other, Likeness(cosines[other, place], latent[place], len(shared), is_rare)

        self.nearest: dict[int, tuple[int, Likeness]] = {}  # of the papers that stand for them
        theirs = list(context.papers)
        if theirs:
            found = compared(texts.terms[theirs], texts.broad[theirs])
            self.nearest = {
                paper: (theirs[other], likeness)
                for paper, (other, likeness) in zip(papers, found, strict=True)
            }
        self.to_library: dict[int, Likeness] = {}
        if context.library is not None:
            point = texts.space.coordinates(context.library)[:, : directions.shape[1]]
            found = compared(context.library, point)
            self.to_library = {
                paper: likeness for paper, (_, likeness) in zip(papers, found, strict=True)
            }

    def nearest_to(self, paper: int) -> tuple[int, Likeness]:
        """One that stands for the reader is no reason for itself."""
        other, likeness = self.nearest.get(paper, (paper, Likeness()))
        return other, Likeness() if other == paper else likeness

    def closeness(self, paper: int) -> Reason | None:
        other, likeness = self.nearest_to(paper)
        if likeness.is_close:
            return Reason(self.context.papers[other], paper=other)
        if self.to_library.get(paper, Likeness()).is_close:
            return Reason(ReasonKind.LIKE_LIBRARY)
        return None

    def slight_likeness(self, paper: int) -> Reason | None:
        other, likeness = self.nearest_to(paper)
        return (
            Reason(ReasonKind.SHARED_WORDS, paper=other) if likeness.is_worth_mentioning else None
        )


def users_of(build: Build, terms: Array) -> Array:
    """How many papers use each term."""
    return row_sizes(build.postings.counts.indptr, terms)


def co_authors_phrases(build: Build, paper: int, co_authors: list[int]) -> Reason | None:
    """Names the first of these co-authors who uses any of the paper's telling phrases."""
    phrases, _ = entries(build.paper_phrases, paper)
    phrases = phrases[build.telling[phrases]]
    for co_author in co_authors if len(phrases) else []:
        shared = np.intersect1d(phrases, build.profile_of(co_author)[0])
        if len(shared):
            named = tuple(shared[:SHOWN_PHRASES].tolist())
            return Reason(ReasonKind.CO_AUTHORS_PHRASES, phrases=named, person=co_author)
    return None
