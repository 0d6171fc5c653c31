"""Gather candidates with a fixed blend of signals, then score them with learned weights."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import Array, top
from recommender.ranking import signals
from recommender.ranking.index import standardised, z_scores
from recommender.ranking.signals import Papers, Readers, Signal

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
SHORTLIST = 400
FROM_EACH_SIGNAL = 15


class Kind(NamedTuple):
    """Connected papers have a known author or a citation. Unconnected ones have only their text."""

    blend: dict[Signal, float]
    signals: tuple[Signal, ...]


CONNECTED = Kind(BLEND, signals.TEXT_SIGNALS + signals.NETWORK_SIGNALS + signals.CITATION_SIGNALS)
UNCONNECTED = Kind(TEXT_BLEND, signals.TEXT_SIGNALS)


@dataclass(frozen=True)
class Ranker:
    weights: Array  # of the blend, a kind's signals and the priors; none to use the blend alone
    trial: Array  # readers held out, then the nDCG@10 on them of the blend and of learned weights

    @classmethod
    def blend_alone(cls) -> "Ranker":
        return cls(np.zeros(0, np.float32), np.zeros(3))

    def summary(self) -> dict[str, float]:
        held_out, blend, learned = self.trial.round(4).tolist()
        used = bool(len(self.weights))
        return {"used": used, "held_out": int(held_out), "blend": blend, "learned": learned}


@dataclass(frozen=True)
class Rankers:
    connected: Ranker
    unconnected: Ranker


class Shortlist(NamedTuple):
    """One reader's candidates of one kind, with their scores."""

    papers: Array
    scores: Array

    def only(self, places: Array | slice) -> "Shortlist":
        return Shortlist(self.papers[places], self.scores[places])

    def joined(self, other: "Shortlist") -> "Shortlist":
        papers = np.concatenate([self.papers, other.papers])
        return Shortlist(papers, np.concatenate([self.scores, other.scores]))


class Scorer:
    """Scores for a few readers. Each signal is computed once, however many stages use it."""

    def __init__(self, readers: Readers) -> None:
        self.readers = readers
        self.index = readers.index
        self.everything = Papers(slice(None), self.index.texts)
        self.roots: dict[Signal, Array] = {}  # the square root of each signal
        self.z_scores: dict[Signal, Array] = {}
        self.steps: dict[Signal, Array] = {}  # how far the z-score moves as the root rises by 1

    @cached_property
    def allowed(self) -> Array:
        """Readers by papers: neither retracted, nor known to them, nor a copy of one that is."""
        corpus = self.index.corpus
        known = self.readers.known.toarray() > 0
        for row in known:
            row[corpus.of_works(corpus.works[row])] = True
        return corpus.recommendable & ~known

    def is_silent(self, signal: Signal) -> bool:
        return signal in signals.CITATION_SIGNALS and not self.index.corpus.citations.nnz

    def blend(self, kind: Kind) -> Array:
        """Sum the z-scores of the signals' square roots, less a penalty for age.

        A paper that no signal speaks for scores minus infinity.
        """
        scores = np.tile(-AGE_PENALTY * self.index.age_penalties, (len(self.allowed), 1))
        signalled = np.zeros(self.readers.papers.shape, bool)
        for signal, weight in kind.blend.items():
            if self.is_silent(signal):
                continue
            if signal not in self.roots:
                self.roots[signal] = np.sqrt(signal(self.readers, self.everything), order="C")
                self.z_scores[signal], self.steps[signal] = standardised(self.roots[signal])
            scores += weight * self.z_scores[signal]
            signalled |= self.roots[signal] > 0
        scores[~signalled] = -np.inf
        return scores

    def gather(self, kind: Kind, blend: Array, allowed: Array, size: int) -> list[Shortlist]:
        """The blend's best, and the few best of each signal, which the others may have drowned."""
        shortlists = []
        for reader, (scores, is_open) in enumerate(zip(blend, allowed, strict=True)):
            found = [top(scores, size, above=-np.inf, among=is_open)]
            for signal in self.roots.keys() & kind.blend:
                found.append(top(self.roots[signal][reader], FROM_EACH_SIGNAL, among=is_open))
            papers = np.unique(np.concatenate(found))
            shortlists.append(Shortlist(papers, scores[papers]))
        return shortlists


class Finalists:
    """The papers that were gathered, of either kind. The costly signals are needed for no other."""

    def __init__(self, scorer: Scorer, shortlists: list[Shortlist]) -> None:
        self.scorer = scorer
        self.index = scorer.index
        self.rows = np.unique(np.concatenate([shortlist.papers for shortlist in shortlists]))
        self.roots = {signal: roots[:, self.rows] for signal, roots in scorer.roots.items()}
        self.gains: dict[Signal, Array] = {}  # in z-score, from a rough likeness to the exact one
        if self.index.texts.is_rough and len(self.rows):
            rough = [signal for signal in scorer.roots if signal in signals.LIKENESSES]
            for signal in rough:
                exact = np.sqrt(signal(scorer.readers, self.papers))
                self.gains[signal] = (exact - self.roots[signal]) * scorer.steps[signal]
                self.roots[signal] = exact

    def blends(self, kind: Kind, shortlists: list[Shortlist]) -> list[Array]:
        """Each shortlist's scores by the blend, with exact likenesses in place of rough ones."""
        gains = np.zeros((len(shortlists), len(self.rows)), np.float32)
        for signal, gain in self.gains.items():
            gains += kind.blend.get(signal, 0) * gain
        return [
            shortlist.scores + own[np.searchsorted(self.rows, shortlist.papers)]
            for shortlist, own in zip(shortlists, gains, strict=True)
        ]

    @cached_property
    def papers(self) -> Papers:
        return Papers(self.rows, self.index.texts.only(self.rows))

    def features(self, kind: Kind, shortlists: list[Shortlist]) -> list[Array]:
        """For each reader, candidates by the kind's features, standardised within the shortlist."""
        rows = self.rows
        roots = np.zeros((len(shortlists), len(kind.signals), len(rows)), np.float32)
        for place, signal in enumerate(kind.signals):
            if len(rows) and not self.scorer.is_silent(signal):
                if signal not in self.roots:
                    self.roots[signal] = np.sqrt(signal(self.scorer.readers, self.papers))
                roots[:, place] = self.roots[signal]
        result = []
        blends = self.blends(kind, shortlists)
        for shortlist, blend, values in zip(shortlists, blends, roots, strict=True):
            own = shortlist.papers
            raw = np.vstack([blend, values[:, np.searchsorted(rows, own)]])
            standard = z_scores(raw) if len(own) else raw
            result.append(np.hstack([standard.T, self.index.paper_priors[own]], dtype=np.float32))
        return result

    def score(self, kind: Kind, ranker: Ranker, shortlists: list[Shortlist]) -> list[Shortlist]:
        """Scores have a spread of one, whichever ranker gives them."""
        if len(ranker.weights) and any(len(shortlist.papers) for shortlist in shortlists):
            scores = [features @ ranker.weights for features in self.features(kind, shortlists)]
        else:
            scores = self.blends(kind, shortlists)
        return [
            Shortlist(shortlist.papers, z_scores(own) if len(own) else own)
            for shortlist, own in zip(shortlists, scores, strict=True)
        ]
