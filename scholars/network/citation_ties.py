"""Ties between people through the references of their papers."""

import numpy as np

from keywords.numerics.matrices import (
    Sparse,
    binary,
    column_counts,
    scale_columns,
    strongest,
    without_diagonal,
)

# A survey cites thousands of people, and the pairs among them grow with the square of that.
MAX_CITED_PEOPLE = 100
PAIR_BUDGET = 20_000_000


def cited_people(written: Sparse, citations: Sparse, most: int) -> Sparse:
    """B, of papers by people, 0 or 1: whom each cites. Of too many, the most cited overall."""
    cited = binary(citations @ written.T)
    return binary(strongest(scale_columns(cited, column_counts(cited)), most))


def citation_ties(written: Sparse, citations: Sparse) -> Sparse:
    """W B plus its transpose: how many papers by either person cite the other."""
    citing = written @ cited_people(written, citations, MAX_CITED_PEOPLE)
    return without_diagonal(citing + citing.T)


def co_citation_ties(written: Sparse, citations: Sparse, budget: int = PAIR_BUDGET) -> Sparse:
    """Bᵀ B: how many papers cite both people. Each counts as many people as the budget allows."""
    cited = cited_people(written, citations, MAX_CITED_PEOPLE)
    counts = np.diff(cited.indptr).astype(np.int64)
    most = MAX_CITED_PEOPLE
    while most > 2 and (counts.clip(0, most) ** 2).sum() > budget:
        most -= 1
    if most < MAX_CITED_PEOPLE:
        cited = cited_people(written, citations, most)
    return without_diagonal(cited.T @ cited)
