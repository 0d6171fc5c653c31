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
from scholars.lookup.queries import with_doi, works_of
from scholars.models import Paper, Scholar
from scholars.records.identifiers import doi_in

MAX_QUERY = 500  # characters
MAX_RESULTS = 200
PEOPLE, TOPICS = 5, 3
QUOTATION_CANDIDATES = 300
MIN_TOPIC_SHARE = 0.15  # of the best papers
QUOTED = re.compile(r'["“„«「]([^"“”„«»「」]+)["”“»」]')
# Added to scores, which are under 2, so that each kind of exact match comes before the next.
BY_AUTHOR, QUOTES, SAME_TITLE, SAME_DOI = 2, 4, 100, 200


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

    def hits(self, pks: list[int]) -> list[Hit]:
        return [
            Hit(
                paper,
                self.scores[paper.pk],
                highlighted(paper.title, self.stems),
                snippet(" ".join([paper.abstract, ", ".join(paper.keywords)]).strip(), self.stems),
                paper.pk in self.by_meaning,
            )
            for paper in Paper.objects.visible().in_order(pks)
        ]


def search(served: OpenBuild, query: str, filters: Filters, count: int = MAX_RESULTS) -> Results:
    corpus, passes = served.build.corpus, filters.papers(served)
    if doi := doi_in(query):
        pks = works_of(with_doi(doi)).order_by("pk").values_list("pk", flat=True)[:count]
        exact, query = dict.fromkeys(pks, float(SAME_DOI)), re.sub(r"\S*10\.\d{4,9}\S*", "", query)
    else:
        exact = {}

    found = relevance(served.build, query)
    scores = found.scores * passes
    topics = topics_of(served, query, scores)
    people = list(people_named(corpus, query)[:PEOPLE])
    for person in corpus.people.rows_of(p.pk for p in people if is_whole_name(query, p.name)):
        scores[corpus.papers_of(person)] += BY_AUTHOR - corpus.ages[corpus.papers_of(person)] / 1000
    for quotation in QUOTED.findall(query)[:5]:
        scores[quoting(served, quotation, scores)] += QUOTES
    if title := normalise(query):
        scores[corpus.titles == number_for(title)] += SAME_TITLE
    best = top(scores * passes, count)
    ranked = zip(corpus.papers.keys(best), scores[best].tolist(), strict=True)
    exact |= {pk: score for pk, score in ranked if pk not in exact}
    by_meaning = corpus.papers.keys(best[(found.by_words[best] == 0) & (scores[best] < 1)])
    return Results(exact, people, topics, frozenset(found.stems), frozenset(by_meaning))


def quoting(served: OpenBuild, quotation: str, scores: Array) -> list[int]:
    """The index knows who has the words side by side. The text shows who has them as typed."""
    postings, papers = served.build.postings, served.build.corpus.papers
    terms = postings.terms(postings.best_reading(quotation_readings(quotation)))
    candidates = papers.keys(top(scores * postings.with_all(terms), QUOTATION_CANDIDATES))
    texts = Paper.objects.filter(pk__in=candidates).values_list(
        "pk", "title", "abstract", "keywords"
    )
    wanted = normalise(quotation)
    wanted = f" {wanted} " if wanted.isascii() else wanted
    return papers.rows_of(
        pk
        for pk, title, abstract, keywords in texts
        if any(wanted in f" {normalise(text)} " for text in (title, *keywords, abstract))
    )


def is_whole_name(query: str, name: str) -> bool:
    """One word may be a subject as well as a family name, as "graph" or "long" is."""
    return could_be(query, name) and len(normalise(query).split()) >= min(2, len(name.split()))


def topics_of(served: OpenBuild, query: str, scores: Array) -> list[int]:
    """Those whose labels hold the query, then those in which the best papers gather."""
    topics, best = served.tree.topics, top(scores, 40)
    of_best = topics.communities.topics.of_paper[best]
    placed = of_best != NO_TOPIC
    votes = np.bincount(of_best[placed], scores[best][placed] ** 2, len(topics))
    shares = votes / max(votes.sum(), 1e-9)
    words = normalise(query)
    named = [
        len(words.encode()) > 3 and f" {words}" in f" {normalise(label)}" for label in topics.labels
    ]
    return top(shares + named, TOPICS, above=MIN_TOPIC_SHARE).tolist()
