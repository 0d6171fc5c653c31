"""Experts, joined to what the database says now. The text that is asked about is kept nowhere."""

from typing import NamedTuple

import numpy as np

from recommender.published.current import OpenBuild
from recommender.searching.algorithms.experts import conflicted, expertise
from scholars.models import Paper, Scholar

MAX_TEXT = 20_000  # characters
MAX_AUTHORS = 100  # who may be named to be left out
SPARE = 10  # for those who have opted out since the build


class Expert(NamedTuple):
    scholar: Scholar
    score: float
    papers: list[Paper]


def find_experts(
    served: OpenBuild,
    text: str,
    author_pks: list[int],
    years: int,
    count: int,
    *,
    everyone: bool = False,
) -> list[Expert]:
    """Less the authors and their co-authors of the last years. With a staff list, only our own
    researchers, unless `everyone` is asked for."""
    corpus = served.build.corpus
    allowed = np.ones(len(corpus.people), bool) if everyone else corpus.ours
    if authors := corpus.people.rows_of(author_pks):
        allowed = allowed & ~conflicted(corpus, authors, years)
    found = expertise(served.build, text, allowed, count + SPARE)
    scholars = Scholar.objects.researchers().in_bulk(corpus.people.keys(e.person for e in found))
    pks = corpus.papers.keys(paper for expert in found for paper in expert.papers)
    papers = {p.pk: p for p in Paper.objects.recommendable().in_order(pks)}
    experts = []
    for person, score, rows in found:
        evidence = [papers[pk] for pk in corpus.papers.keys(rows) if pk in papers]
        if evidence and (scholar := scholars.get(int(corpus.people.pks[person]))):
            experts.append(Expert(scholar, score, evidence))
    return experts[:count]
