"""Learn a template for each class from examples, and score texts against the templates."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import xlogy
from sklearn.linear_model import Ridge

from keywords.numerics.matrices import (
    Array,
    Sparse,
    binary,
    column_counts,
    entries,
    reciprocal,
    scale_columns,
    top,
    unit_rows,
)
from keywords.vectors.weighting import shared_idf, tf_idf

MAX_TERMS = 60_000
DECIDING_TERMS = 20


@dataclass(frozen=True)
class Settings:
    min_share: float = 0.0  # of the examples that use a term
    max_share: float = 0.7
    terms_a_class: int = 1400
    ridge: float = 1.0  # 0 for plain means


DEFAULT = Settings()


@dataclass(frozen=True)
class Classifier:
    terms: Array
    templates: Array  # those terms by classes

    def vectors(self, texts: Sparse) -> Sparse:
        return unit_rows(texts[:, self.terms])

    def scores(self, vectors: Sparse) -> Array:
        """Texts by classes: about 1 for a typical member, and 0 for a text with nothing of it."""
        return vectors @ self.templates

    def deciding_terms(self, vectors: Sparse, text: int, label: int, count: int) -> Array:
        places, weights = entries(vectors, text)
        return self.terms[places[top(weights * self.templates[places, label], count)]]


def weighted(counts: Sparse) -> Sparse:
    return tf_idf(counts, shared_idf(counts))


def learn(examples: Sparse, classes: Sparse, settings: Settings = DEFAULT) -> Classifier:
    """From weighted texts, and texts by the classes that they are in. A text may be in several,
    or in none.

    A template is the mean of its class. With a ridge, it is then corrected for what the classes
    and their terms have in common, which is least squares with each class weighing the same.
    """
    terms = informative_terms(binary(examples), classes, settings)
    if not len(terms):
        return Classifier(terms, np.zeros((0, classes.shape[1]), np.float32))
    vectors = unit_rows(examples[:, terms])
    if not settings.ridge:
        return Classifier(terms, unit_rows((classes.T @ vectors).tocsr()).T.toarray())
    sizes = column_counts(classes)
    weights = scale_columns(classes, reciprocal(sizes)).max(axis=1).toarray()
    weights[weights == 0] = 1 / max(np.count_nonzero(weights == 0), np.median(sizes))
    model = Ridge(settings.ridge, fit_intercept=False, solver="sparse_cg", tol=0.005)
    model.fit(vectors, classes.toarray(), sample_weight=weights / weights.mean())
    return Classifier(terms, np.ascontiguousarray(np.atleast_2d(model.coef_).T, np.float32))


def informative_terms(uses: Sparse, classes: Sparse, settings: Settings) -> Array:
    """Within the bounds, each class's best by mutual information, and as many of the commonest."""
    texts = uses.shape[0]
    using = column_counts(uses)
    within = (using >= max(settings.min_share * texts, 1)) & (using <= settings.max_share * texts)
    together = sparse.csr_array(classes.T @ uses)
    sizes = column_counts(classes)
    commonest = top(using * within, settings.terms_a_class)
    best = np.zeros(len(using))
    for label, size in enumerate(sizes):
        terms, both = entries(together, label)
        information = mutual_information(both, using[terms], size, texts) * within[terms]
        chosen = top(information, settings.terms_a_class)
        best[terms[chosen]] = np.maximum(best[terms[chosen]], information[chosen])
    return np.union1d(top(best, MAX_TERMS), commonest)


def mutual_information(both: Array, using: Array, members: int, texts: int) -> Array:
    """Between using a term and being in a class, in nats.

    >>> mutual_information(np.array([2, 1]), np.array([2, 2]), 2, 4).round(3).tolist()
    [0.693, 0.0]
    """
    both = both.astype(float)
    others = texts - members
    cells = (both, using - both, members - both, others - using + both)
    margins = (using, texts - using, members, others)
    of_cells = sum(xlogy(count, count) for count in cells)
    of_margins = sum(xlogy(count, count) for count in margins)
    return (of_cells - of_margins + xlogy(texts, texts)) / texts
