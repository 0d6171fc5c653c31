"""Gather candidates with a fixed blend of signals, then score them with learned weights."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import Array, distinct, entries, inverse_spread, top, z_scores
from recommender.ranking import signals
from recommender.ranking.models import Ranker
from recommender.ranking.readers import Readers
from recommender.ranking.signals import AnalysedPapers, Papers, Signal

TEXT_BLEND: dict[Signal, float] = {signals.own_profile: 1.0, signals.co_authors_profiles: 0.5}
BLEND: dict[Signal, float] = {
    **TEXT_BLEND,
    signals.neighbours_profile: 1.0,
    signals.co_author_walk: 0.5,
    signals.cited_by_circle: 0.5,
    signals.cited_by_similar_papers: 1.0,
    signals.cites_own_papers: 0.25,
}
AGE_PENALTY = 0.8
BARE_AGE_PENALTY = 0.3
SHORTLIST = 400
BARE_WORKS = 200  # beside the shortlist
FROM_EACH_SIGNAL = 15


class Kind(NamedTuple):
    """A connected paper has a known author, cites or is cited. Others have only their text."""

    blend: dict[Signal, float]
    signals: tuple[Signal, ...]


CONNECTED = Kind(BLEND, signals.TEXT_SIGNALS + signals.NETWORK_SIGNALS + signals.CITATION_SIGNALS)
UNCONNECTED = Kind(TEXT_BLEND, signals.TEXT_SIGNALS)


class Shortlist(NamedTuple):
    """One reader's candidates of one kind, with their scores."""

    papers: Array
    scores: Array

    def only(self, places: Array | slice) -> "Shortlist":
        return Shortlist(self.papers[places], self.scores[places])

    def joined(self, other: "Shortlist") -> "Shortlist":
        papers = np.concatenate([self.papers, other.papers])
        return Shortlist(papers, np.concatenate([self.scores, other.scores]))


class Scale(NamedTuple):
    """What turns a signal's roots into z-scores, with a row for each reader."""

    mean: Array
    step: Array

    @classmethod
    def of(cls, roots: Array) -> "Scale":
        mean = roots.mean(axis=1, keepdims=True)
        return cls(mean, inverse_spread(roots - mean))


class Scorer:
    """Gathers for a few readers. Each signal is computed once, however many stages use it.

    The blend runs over the analysed papers. Bare works may be many times more, and are reached
    only through the papers that cite them.
    """

    def __init__(self, readers: Readers) -> None:
        self.readers = readers
        self.index = readers.index
        self.analysed = AnalysedPapers(self.index.analysed, self.index.texts)
        self.roots: dict[Signal, Array] = {}  # the square root of each signal
        self.scales: dict[Signal, Scale] = {}

    @cached_property
    def allowed(self) -> Array:
        """Readers by papers: neither retracted, nor known to them, nor a copy of one that is."""
        corpus, known = self.index.corpus, self.readers.known
        allowed = np.tile(corpus.recommendable, (known.shape[0], 1))
        for reader, row in enumerate(allowed):
            papers, _ = entries(known, reader)
            row[papers] = False
            row[corpus.of_works(corpus.works[papers])] = False
        return allowed

    def is_silent(self, signal: Signal) -> bool:
        return signal in signals.CITATION_SIGNALS and not self.index.corpus.references.nnz

    def blend(self, kind: Kind) -> Array:
        """Readers by analysed papers: the sum of the z-scores of the signals' square roots, less
        a penalty for age. A paper that no signal speaks for scores minus infinity."""
        heard = [signal for signal in kind.blend if not self.is_silent(signal)]
        for signal in heard:
            if signal not in self.roots:
                self.roots[signal] = np.sqrt(signal(self.readers, self.analysed), order="C")
                self.scales[signal] = Scale.of(self.roots[signal])
        scores = self.blended(kind, self.roots, self.analysed.rows)
        signalled = np.logical_or.reduce([self.roots[signal] > 0 for signal in heard])
        scores[~signalled] = -np.inf
        return scores

    def blended(self, kind: Kind, roots: dict[Signal, Array], rows: Array) -> Array:
        """`roots` are readers by the papers in `rows`."""
        scores = np.tile(-AGE_PENALTY * self.index.age_penalties[rows], (len(self.allowed), 1))
        for signal, weight in kind.blend.items():
            if signal in self.scales:
                mean, step = self.scales[signal]
                scores += (roots[signal] - mean) * (weight * step)
        return scores

    def for_all_papers(self, blend: Array) -> Array:
        """One reader's blend, with minus infinity for the bare works."""
        scores = np.full(len(self.index.corpus.papers), -np.inf, np.float32)
        scores[self.analysed.rows] = blend
        return scores

    def gather(self, kind: Kind, blend: Array, allowed: Array, size: int) -> list[Array]:
        """Each reader's candidates, ascending: the blend's best, the few best of each signal,
        which the others may have drowned, and works that are cited near them."""
        rows = self.analysed.rows
        shortlists = []
        for reader, is_open in enumerate(self.analysed.of_all(allowed)):
            found = [top(blend[reader], size, above=-np.inf, among=is_open)]
            for signal in self.roots.keys() & kind.blend:
                found.append(top(self.roots[signal][reader], FROM_EACH_SIGNAL, among=is_open))
            papers = rows[distinct(*found)]
            if kind is CONNECTED and self.index.corpus.citations.nnz:
                count = BARE_WORKS * size // SHORTLIST
                papers = distinct(papers, self.cited_works(reader, allowed[reader], count))
            shortlists.append(papers)
        return shortlists

    def cited_works(self, reader: int, allowed: Array, count: int) -> Array:
        """Of the works cited near them: the best of the bare ones, and any that is much cited."""
        works, votes = entries(self.readers.cited_nearby, reader)
        is_open = allowed[works]
        votes = votes * np.exp(-BARE_AGE_PENALTY * self.index.age_penalties[works])
        bare = works[top(votes, count, among=is_open & self.index.corpus.bare[works])]
        return np.append(bare, works[is_open & self.index.is_much_cited[works]])


class Finalists:
    """The papers that were gathered, of either kind. The costly signals are needed for no other."""

    def __init__(self, scorer: Scorer, shortlists: list[Array]) -> None:
        self.scorer = scorer
        self.index = scorer.index
        self.rows = distinct(*shortlists)
        self.papers = Papers(self.rows, self.index.texts.only(self.rows))
        self.roots: dict[Signal, Array] = {}

    def roots_of(self, wanted: Iterable[Signal]) -> dict[Signal, Array]:
        """Readers by finalists. Likenesses are exact here, where the blend's may be rough."""
        readers = self.scorer.readers
        for signal in wanted:
            if signal in self.roots:
                continue
            if self.scorer.is_silent(signal):
                self.roots[signal] = np.zeros((readers.papers.shape[0], len(self.rows)), np.float32)
            else:
                self.roots[signal] = np.sqrt(signal(readers, self.papers))
        return self.roots

    def blends(self, kind: Kind, shortlists: list[Array]) -> list[Array]:
        scores = self.scorer.blended(kind, self.roots_of(kind.blend), self.rows)
        places = (np.searchsorted(self.rows, papers) for papers in shortlists)
        return [own[at] for own, at in zip(scores, places, strict=True)]

    def features(self, kind: Kind, shortlists: list[Array]) -> list[Array]:
        """For each reader, candidates by features: the blend and the kind's signals, standardised
        within the shortlist, and then the priors."""
        roots = self.roots_of(kind.signals)
        result = []
        blends = self.blends(kind, shortlists)
        for reader, (papers, blend) in enumerate(zip(shortlists, blends, strict=True)):
            places = np.searchsorted(self.rows, papers)
            raw = np.vstack([blend, *(roots[signal][reader, places] for signal in kind.signals)])
            standard = z_scores(raw) if len(papers) else raw
            result.append(
                np.hstack([standard.T, self.index.paper_priors[papers]], dtype=np.float32)
            )
        return result

    def score(self, kind: Kind, ranker: Ranker, shortlists: list[Array]) -> list[Shortlist]:
        """Scores have a spread of one, whichever ranker gives them."""
        if not any(map(len, shortlists)):
            return [Shortlist(papers, np.zeros(0, np.float32)) for papers in shortlists]
        if ranker.is_learned:
            scores = ranker.scores(self.features(kind, shortlists))
        else:
            scores = self.blends(kind, shortlists)
        return [
            Shortlist(papers, z_scores(own) if len(own) else own)
            for papers, own in zip(shortlists, scores, strict=True)
        ]
