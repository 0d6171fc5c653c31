"""One search for papers, people and topics. The page, the command and the API all come here."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import Array, top
from keywords.runtime.hashing import number_for
from keywords.search.highlighting import Piece, highlighted, snippet
from keywords.text.matching import quotation_readings
from keywords.text.normalising import normalise
from keywords.topics.placing import NO_TOPIC
from recommender.published.current import OpenBuild
from recommender.searching.algorithms.relevance import relevance
from recommender.searching.filters import Filters
from recommender.searching.people import could_be, people_named
from scholars.lookup.papers import with_doi, works_of
from scholars.models import Paper, Scholar
from scholars.records.identifiers import doi_in

MAX_QUERY = 500  # characters
MAX_RESULTS = 200
MAX_OUTSIDE = 50  # of those
MIN_SOUGHT_TITLE = 36  # bytes; a shorter query names a subject, even if it is some work's title
PEOPLE = 5
TOPICS = 3
MAX_QUOTATIONS = 5
QUOTATION_CANDIDATES = 300
VOTING_PAPERS = 40  # the best, whose topics are counted
MIN_TOPIC_SHARE = 0.15  # of those
MIN_LABEL_MATCH = 4  # bytes, so that two Chinese characters are enough
WORD_WITH_DOI = re.compile(r"\S*10\.\d{4,9}\S*")
QUOTED = re.compile(r'["“„«「]([^"“”„«»「」]+)["”“»」]')
# Added to scores, which are under 2, so that each kind of exact match comes before the next.
BY_AUTHOR = 2
QUOTES = 4
SAME_TITLE = 100
SAME_DOI = 200


class Hit(NamedTuple):
    paper: Paper
    score: float
    title: list[Piece]
    snippet: list[Piece]
    by_meaning: bool  # it shares no word with the query


@dataclass(frozen=True)
class Results:
    scores: dict[int, float]  # by paper's pk, the best first
    people: list[Scholar]
    topics: list[int]  # rows
    stems: frozenset[str]
    by_meaning: frozenset[int]
    outside: list[int]  # the pks of the outside works with which the scores end

    def hits(self, pks: list[int]) -> list[Hit]:
        return [self.hit(paper) for paper in Paper.objects.visible().in_order(pks)]

    def hit(self, paper: Paper) -> Hit:
        text = " ".join([paper.abstract, ", ".join(paper.keywords)]).strip()
        return Hit(
            paper=paper,
            score=self.scores[paper.pk],
            title=highlighted(paper.title, self.stems),
            snippet=snippet(text, self.stems),
            by_meaning=paper.pk in self.by_meaning,
        )


def search(served: OpenBuild, query: str, filters: Filters, count: int = MAX_RESULTS) -> Results:
    """The university's own papers come first, unless the query asks for one outside work."""
    corpus = served.build.corpus
    passes = filters.papers(served)
    ranked: dict[int, float] = {}
    doi = doi_in(query)
    if doi:
        pks = works_of(with_doi(doi)).order_by("pk").values_list("pk", flat=True)[:count]
        ranked = dict.fromkeys(pks, float(SAME_DOI))
        query = WORD_WITH_DOI.sub("", query)

    found = relevance(served.build, query)
    scores = found.scores * passes
    topics = topics_of(served, query, scores * ~corpus.outside)
    people = list(people_named(corpus, query)[:PEOPLE])
    add_exact_matches(scores, served, query, people)

    scores *= passes
    is_leading = ~corpus.outside
    if len(normalise(query).encode()) >= MIN_SOUGHT_TITLE:
        is_leading |= scores >= SAME_TITLE
    outside = top(scores, MAX_OUTSIDE, among=~is_leading)
    leading = top(scores, max(count, MAX_RESULTS) - len(outside), among=is_leading)
    best = np.concatenate([leading, outside])
    # Scores fall down the list, as those who read them expect.
    falling = np.minimum.accumulate(scores[best]).tolist()
    following = [pk for pk in corpus.papers.keys(outside) if pk not in ranked]
    for pk, score in zip(corpus.papers.keys(best), falling, strict=True):
        ranked.setdefault(pk, score)
    by_meaning = corpus.papers.keys(best[(found.by_words[best] == 0) & (scores[best] < 1)])
    return Results(ranked, people, topics, frozenset(found.stems), frozenset(by_meaning), following)


def add_exact_matches(scores: Array, served: OpenBuild, query: str, people: list[Scholar]) -> None:
    """Raise the papers whose author the query names, that it quotes, or whose title it is."""
    corpus = served.build.corpus
    named = [person.pk for person in people if is_whole_name(query, person.name)]
    for person in corpus.people.rows_of(named):
        papers = corpus.papers_of(person)
        scores[papers] += BY_AUTHOR - corpus.ages[papers] / 1000  # the newest first
    for quotation in QUOTED.findall(query)[:MAX_QUOTATIONS]:
        scores[quoting(served, quotation, scores)] += QUOTES
    title = normalise(query)
    if title:
        scores[corpus.titles == number_for(title)] += SAME_TITLE


def quoting(served: OpenBuild, quotation: str, scores: Array) -> list[int]:
    """The index knows who has the words side by side. The text shows who has them as typed."""
    postings, papers = served.build.postings, served.build.corpus.papers
    terms = postings.terms(postings.best_reading(quotation_readings(quotation)))
    scores, outside = scores * postings.with_all(terms), served.build.corpus.outside
    candidates = [
        *papers.keys(top(scores, QUOTATION_CANDIDATES, among=~outside)),
        *papers.keys(top(scores, MAX_OUTSIDE, among=outside)),
    ]
    wanted = normalise(quotation)
    if wanted.isascii():
        wanted = f" {wanted} "  # whole words only
    found = []
    stored = Paper.objects.filter(pk__in=candidates)
    for pk, title, abstract, keywords in stored.values_list("pk", "title", "abstract", "keywords"):
        if any(wanted in f" {normalise(text)} " for text in (title, *keywords, abstract)):
            found.append(pk)
    return papers.rows_of(found)


def is_whole_name(query: str, name: str) -> bool:
    """One word may be a subject as well as a family name, as "graph" or "long" is."""
    return could_be(query, name) and len(normalise(query).split()) >= min(2, len(name.split()))


def topics_of(served: OpenBuild, query: str, scores: Array) -> list[int]:
    """Those whose labels hold the query, then those in which the best papers gather."""
    topics = served.tree.topics
    best = top(scores, VOTING_PAPERS)
    of_best = topics.communities.topics.of_paper[best]
    placed = of_best != NO_TOPIC
    votes = np.bincount(of_best[placed], scores[best][placed] ** 2, len(topics))
    shares = votes / max(votes.sum(), 1e-9)
    words = normalise(query)
    if len(words.encode()) >= MIN_LABEL_MATCH:
        shares = shares + [f" {words}" in f" {normalise(label)}" for label in topics.labels]
    return top(shares, TOPICS, above=MIN_TOPIC_SHARE).tolist()
