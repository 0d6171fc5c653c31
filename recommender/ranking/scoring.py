"""Select the papers that a person may be offered, and score them."""

import numpy as np

from keywords.matrices import Array, binary, reciprocal, unit_rows
from recommender.communities import mixed_profiles
from recommender.methods import METHODS
from recommender.ranking import signals
from recommender.ranking.signals import Readers

BLEND = {
    signals.own_profile: 1.0,
    signals.co_authors_profiles: 0.5,
    signals.co_author_walk: 0.5,
    signals.cited_by_circle: 0.5,
    signals.cited_by_similar_papers: 1.0,
    signals.cites_own_papers: 0.25,
}
AGE_PENALTY = 0.6


def candidates(readers: Readers, since: int | None) -> Array:
    """People by papers: not retracted, recent enough, and neither written nor cited by them."""
    corpus = readers.corpus
    own = corpus.written[readers.people] + corpus.written_outside[readers.people]
    known = (own + own @ corpus.citations + corpus.advised[readers.people]).toarray() > 0
    offered = corpus.recommendable & (corpus.years >= since) if since else corpus.recommendable
    return offered & ~known


def blend(readers: Readers) -> Array:
    """Sum the z-scores of the signals' square roots, less a penalty for age.

    A paper that no signal speaks for scores minus infinity.
    """
    scores, signalled = -AGE_PENALTY * np.log1p(readers.corpus.ages), np.False_
    for signal, weight in BLEND.items():
        values = np.sqrt(np.ascontiguousarray(signal(readers)))
        spread = reciprocal(values.std(axis=1, keepdims=True))
        scores = scores + (values - values.mean(axis=1, keepdims=True)) * (weight * spread)
        signalled = signalled | (values > 0)
    return np.where(signalled, scores, -np.inf)


def community_likeness(readers: Readers, method: str) -> Array:
    """The cosine with the mixed profile, for papers by members of the person's communities."""
    build = readers.build
    members = binary(build.communities[method].members)
    fellows = members @ members[readers.people].T.toarray()
    by_fellows = (readers.corpus.bylines @ fellows).T > 0
    mixed = mixed_profiles(build.profiles, build.ties, METHODS[method].alpha, readers.people)
    cosines = (build.paper_phrases @ unit_rows(mixed).T.toarray(order="C")).T
    return np.where(by_fellows & (cosines > 0), cosines, -np.inf)


def score(readers: Readers, method: str) -> Array:
    return blend(readers) if METHODS[method].blended else community_likeness(readers, method)
