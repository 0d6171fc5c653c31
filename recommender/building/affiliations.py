"""Read the affiliations that bylines give."""

from typing import NamedTuple

import numpy as np
from django.db.models import TextField
from django.db.models.functions import Cast

from recommender.corpus.matrices import Corpus
from recommender.corpus.network_map import UNKNOWN, Affiliations
from scholars.models import Authorship, Paper


class Stated(NamedTuple):
    """An affiliation on a byline. The newest sorts first."""

    newer_papers: int
    name: str
    paper: int


def read_affiliations(corpus: Corpus) -> Affiliations:
    numbers: dict[str, int] = {}
    of_person = np.full(len(corpus.people), UNKNOWN, np.int32)
    papers = np.full(len(corpus.people), UNKNOWN, np.int32)
    for scholar, stated in newest_affiliations().items():
        row = corpus.people.find(scholar)
        if row is not None:
            of_person[row] = numbers.setdefault(stated.name, len(numbers))
            papers[row] = np.searchsorted(corpus.papers.pks, stated.paper)
    return Affiliations(list(numbers), of_person, papers)


def newest_affiliations() -> dict[int, Stated]:
    """By the scholar's pk."""
    papers = (
        Paper.objects.ours()
        .alias(byline=Cast("authors", TextField()))
        .filter(byline__contains='"affiliation"')
    )
    bylines = papers.newest_first().values_list("pk", "authors").iterator()
    by_place = {}
    for newer_papers, (paper, authors) in enumerate(bylines):
        for position, author in enumerate(authors):
            if author.get("affiliation"):
                by_place[paper, position] = Stated(newer_papers, author["affiliation"], paper)

    newest: dict[int, Stated] = {}
    signed = Authorship.objects.filter(advisor=False, paper__in=papers)
    for scholar, paper, position in signed.values_list("scholar", "paper", "position").iterator():
        stated = by_place.get((paper, position))
        if stated:
            newest[scholar] = min(stated, newest.get(scholar, stated))
    return newest
