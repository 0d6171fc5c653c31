"""What speaks for or against a paper, whoever the reader is."""

import numpy as np

from keywords.numerics.matrices import Array, Sparse, inverse_spread, row_sums, scale_columns
from keywords.runtime.batches import batched
from keywords.vectors.texts import Texts
from keywords.vectors.weighting import shares
from recommender.corpus.matrices import NO_YEAR, Corpus

HUBNESS_SAMPLE = 2000  # people
HUBNESS_SHARE = 0.004  # of those, whom a paper suits best


def paper_priors(corpus: Corpus, texts: Texts, interests: Sparse) -> Array:
    """Papers by priors. Amounts are standardised as they vary among the analysed papers."""
    if not len(corpus.papers):
        return np.zeros((0, 0), np.float32)
    columns = []
    for amount in amounts(corpus, texts, interests).values():
        roots = np.sqrt(amount, dtype=np.float32)
        roots -= roots[~corpus.bare].mean()
        columns.append(roots * inverse_spread(roots[~corpus.bare]))
    return np.column_stack([*columns, *standing(corpus).values()]).astype(np.float32)


def amounts(corpus: Corpus, texts: Texts, interests: Sparse) -> dict[str, Array]:
    terms = texts.terms
    lately = 0.5**corpus.ages
    # Replays have no outside papers' references, so what is learned is about our citations.
    citers = scale_columns(corpus.citers, ~corpus.outside)
    citations = row_sums(citers)
    by_author = shares(corpus.bylines)
    by_name = shares(corpus.author_names)
    return {
        "recent citations": citers @ lately,
        "citations": citations,
        "citations a year": citations / (corpus.ages + 1),
        "authors' citations": by_author @ (corpus.written @ (citers @ corpus.recency)),
        "citations of its authors' names": by_name @ (citers @ lately @ corpus.author_names),
        "authors' output": by_author @ (corpus.written @ corpus.recency),
        "authors": row_sums(corpus.author_names),
        "references": row_sums(corpus.citations),
        "length": np.diff(terms.indptr),
        "like recent papers": terms @ (lately * ~corpus.bare @ terms),
        "like everyone's work": terms @ (np.ones(len(corpus.people)) @ interests @ terms),
        "like someone else's work": hubness(corpus, texts, interests),
    }


def standing(corpus: Corpus) -> dict[str, Array]:
    citing, cited = scale_columns(corpus.citers, ~corpus.outside).T.nonzero()
    since_first, since_last = np.zeros_like(corpus.ages), corpus.ages.copy()
    np.maximum.at(since_first, cited, corpus.ages[citing])
    np.minimum.at(since_last, cited, corpus.ages[citing])
    return {
        "youth": -np.log1p(corpus.ages),
        "newest": corpus.ages == 0,
        "first cited lately": -np.log1p(since_first),
        "last cited lately": -np.log1p(since_last),
        "undated": corpus.years == NO_YEAR,
        "cited, from outside": corpus.cited_outside,
        "bare": corpus.bare,
    }


def hubness(corpus: Corpus, texts: Texts, interests: Sparse) -> Array:
    """Each paper's likeness to the few active people whom it suits best. A paper that suits many
    closely is less of a find for any one. Only papers ranked by their text alone need it."""
    result = np.zeros(len(corpus.papers), np.float32)
    rows = np.flatnonzero(corpus.unconnected)
    activity = corpus.written @ corpus.recency
    count = min(HUBNESS_SAMPLE, int(np.count_nonzero(activity)))
    if not (len(rows) and count):
        return result
    chances = activity.astype(float) / activity.sum(dtype=float)
    sample = np.random.default_rng(0).choice(len(activity), count, replace=False, p=chances)
    few = max(1, round(count * HUBNESS_SHARE))
    unconnected = texts.only(rows)
    best = np.zeros((few, len(rows)), np.float32)
    for people in batched(sample.tolist(), 50):
        likeness = unconnected.distinctive_likeness(interests[people] @ texts.terms)
        best = np.partition(np.vstack([best, likeness]), -few, axis=0)[-few:]
    result[:] = best.mean()
    result[rows] = best.mean(axis=0)
    return result
