"""A build, less the papers and people that have left the site since it was made.

Rows keep their numbers. Those that have left cannot be found, count nowhere and link no one.
"""

from dataclasses import dataclass, replace

import numpy as np

from keywords.numerics.matrices import Sparse, binary, scale_columns, scale_rows
from keywords.topics.labels import MIN_PAPERS_A_PHRASE
from keywords.topics.placing import NO_TOPIC, membership
from keywords.topics.tree import Topics
from recommender.artefact.contents import Build
from recommender.corpus.communities import Communities
from recommender.corpus.matrices import BY_PERSON, NO_YEAR, Corpus, RemainingRows
from scholars.network.ties import shared_papers, tie_strengths


@dataclass(frozen=True)
class Departed:
    """Rows of a build."""

    papers: tuple[int, ...] = ()
    people: tuple[int, ...] = ()
    rewritten: tuple[int, ...] = ()  # papers whose text has lost words
    rewritings: tuple[int, ...] = ()  # how often each of those has, so that a second time shows


def without(build: Build, departed: Departed) -> Build:
    if departed == Departed():
        return build
    corpus = remaining_corpus(build.corpus, departed)
    interests = remaining_links(build.index.interests, corpus)
    shared = shared_papers(corpus.written)
    remaining = replace(
        build,
        index=replace(build.index, corpus=corpus, interests=interests),
        shared_papers=shared,
        ties=tie_strengths(shared, corpus.written),
        centralities=replace(build.centralities, degree=np.diff(shared.indptr)),
    )
    communities = {}
    for method, before in build.communities.items():
        topics = remaining_topics(before.topics, remaining, departed)
        lost = grounds_to_belong(build, before.topics) - grounds_to_belong(remaining, topics)
        members = before.members - before.members.multiply(binary(lost))
        members = scale_rows(members, corpus.people.present)
        communities[method] = Communities(topics, members, before.favour)
    return replace(remaining, communities=communities)


def remaining_corpus(corpus: Corpus, departed: Departed) -> Corpus:
    corpus = replace(
        corpus,
        papers=RemainingRows.of(corpus.papers, departed.papers),
        people=RemainingRows.of(corpus.people, departed.people),
    )
    visible = corpus.papers.present
    return replace(
        corpus,
        years=np.where(visible, corpus.years, NO_YEAR),
        recommendable=corpus.recommendable & visible,
        citations=scale_columns(scale_rows(corpus.citations, visible), visible),
        untitled=scale_rows(corpus.untitled, visible),
        author_names=scale_rows(corpus.author_names, visible),
        **{name: remaining_links(getattr(corpus, name), corpus) for name in BY_PERSON},
    )


def remaining_links(people_by_papers: Sparse, corpus: Corpus) -> Sparse:
    return scale_columns(scale_rows(people_by_papers, corpus.people.present), corpus.papers.present)


def remaining_topics(topics: Topics, build: Build, departed: Departed) -> Topics:
    """A topic that has lost papers or words keeps the phrases that enough papers still use."""
    corpus = build.corpus
    of_paper = np.where(corpus.papers.present, topics.of_paper, NO_TOPIC)
    changed = topics.of_paper[[*departed.papers, *departed.rewritten]]
    has_shrunk = np.isin(np.arange(len(topics)), changed)
    rows = np.flatnonzero(np.isin(of_paper, np.flatnonzero(has_shrunk)) & ~corpus.outside)
    uses = membership(of_paper[rows], len(topics)) @ binary(build.paper_phrases[rows])
    still_used = topics.phrases.multiply(uses >= MIN_PAPERS_A_PHRASE)
    phrases = scale_rows(topics.phrases, ~has_shrunk) + still_used
    return replace(topics, phrases=phrases, of_paper=of_paper)


def grounds_to_belong(build: Build, topics: Topics) -> Sparse:
    """People by topics: 2 for a paper of their own on it, else 1 for a co-author's. Whoever's
    grounds have weakened leaves the community until a build weighs them again."""
    own = binary(build.corpus.credit @ membership(topics.of_paper, len(topics)).T.tocsr())
    return (2 * own).maximum(binary(build.shared_papers @ own))
