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
    authors = corpus.people.rows_of(author_pks)
    if authors:
        allowed = allowed & ~conflicted(corpus, authors, years)
    found = expertise(served.build, text, allowed, count + SPARE)

    scholar_pks = corpus.people.keys(expert.person for expert in found)
    scholars = Scholar.objects.researchers().in_bulk(scholar_pks)
    paper_pks = corpus.papers.keys(paper for expert in found for paper in expert.papers)
    papers = {paper.pk: paper for paper in Paper.objects.recommendable().in_order(paper_pks)}
    experts = []
    for expert, scholar_pk in zip(found, scholar_pks, strict=True):
        evidence = [papers[pk] for pk in corpus.papers.keys(expert.papers) if pk in papers]
        if evidence and scholar_pk in scholars:
            experts.append(Expert(scholars[scholar_pk], expert.score, evidence))
    return experts[:count]
