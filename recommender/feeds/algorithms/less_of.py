"""Lower the subjects of which a reader has asked for less.

A subject is kept as the paper on which they asked, since topics change from build to build.
"""

import numpy as np

from keywords.numerics.matrices import Array, incidence, unit_rows
from keywords.numerics.products import product
from keywords.topics.placing import NO_TOPIC
from recommender.artefact.contents import Build
from recommender.feeds.algorithms.subject_likeness import subject_likeness
from recommender.ranking.scoring import Shortlist

TYPICAL_PAPERS = 20  # of a topic, which speak for it
# The latent cosines between which a paper goes from off the subject to wholly on it.
OFF_SUBJECT, ON_SUBJECT = 0.35, 0.55
SETBACK = 30  # a paper that is wholly on the subject falls to this many times its place


def on_subject(build: Build, examples: list[int], papers: Array) -> Array:
    """From 0 to 1: how far each paper is on the subject of any of the examples. It is if it has an
    example's topic, or reads like the example or its topic, as many outside works have no topic."""
    if not (examples and len(papers)):
        return np.zeros(len(papers))
    topics, terms = build.shown.topics, build.index.terms
    lowered_topics = np.setdiff1d(topics.of_paper[examples], NO_TOPIC)
    groups = [[example] for example in examples]
    groups += [topics.papers(topic)[:TYPICAL_PAPERS].tolist() for topic in lowered_topics]
    pairs = [(place, paper) for place, group in enumerate(groups) for paper in group]
    subjects = unit_rows(product(incidence(pairs, (len(groups), terms.shape[0])), terms))
    cosines = subject_likeness(build.index.texts, subjects, papers).max(axis=0)
    by_text = np.interp(cosines, [OFF_SUBJECT, ON_SUBJECT], [0, 1])
    return np.where(np.isin(topics.of_paper[papers], lowered_topics), 1, by_text)


def lowered(build: Build, examples: list[int], best_first: Shortlist) -> Shortlist:
    """It moves places and not scores, so it does as much whichever ranker gave the scores."""
    setbacks = SETBACK ** on_subject(build, examples, best_first.papers)
    order = np.argsort(np.arange(1, len(setbacks) + 1) * setbacks, kind="stable")
    return Shortlist(best_first.papers[order], best_first.scores)
