"""Who knows the subject of a text, for instance to review it."""

from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import Array, entries, row_sums, scale_columns, strongest, top
from recommender.artefact.contents import Build
from recommender.corpus.matrices import NO_YEAR, Corpus
from recommender.ranking.index import byline_shares
from recommender.searching.algorithms.relevance import relevance

PAPERS = 500
EVIDENCE = 3  # papers a person; a long list of loosely related ones makes no expert
MIN_SHARE_OF_BEST = 0.45
SHARPNESS = 3
HALF_LIFE_YEARS = 15
CONFLICT_YEARS = 4


class Expertise(NamedTuple):
    person: int
    score: float
    papers: list[int]


def expertise(build: Build, text: str, allowed: Array, count: int) -> list[Expertise]:
    """Of the allowed people, those whose best few papers answer the text best."""
    corpus = build.corpus
    signed = corpus.recommendable & (np.diff(corpus.bylines.indptr) > 0)
    scores = relevance(build, text).scores * signed
    papers = top(scores, PAPERS, above=MIN_SHARE_OF_BEST * scores.max(initial=0))
    worth = scores**SHARPNESS * byline_shares(corpus) * 0.5 ** (corpus.ages / HALF_LIFE_YEARS)
    people = np.unique(corpus.bylines[papers].indices)
    people = people[allowed[people]]
    evidence = strongest(scale_columns(corpus.written[people][:, papers], worth[papers]), EVIDENCE)
    totals = row_sums(evidence)
    found = []
    for place in top(totals, count):
        columns, values = entries(evidence, place)
        best = papers[columns[top(values, EVIDENCE)]].tolist()
        found.append(Expertise(int(people[place]), float(totals[place]), best))
    return found


def conflicted(corpus: Corpus, authors: list[int], years: int) -> Array:
    """Whether each person is one of the authors, or has shared a paper with one in the
    repository's last years. An undated paper may be recent, and supervising counts as sharing."""
    took_part = corpus.credit + corpus.written_outside
    recent = ((corpus.ages < years) | (corpus.years == NO_YEAR)) & (years > 0)
    authors_papers = took_part[authors].sum(axis=0) * recent
    result = took_part @ authors_papers > 0
    result[authors] = True
    return result
