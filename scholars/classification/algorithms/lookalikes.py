"""Which new texts look like those that staff rejected, and unlike the repository's."""

from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import Array, Sparse, multi_hot
from scholars.classification.algorithms.classifier import Classifier, Settings, learn

REJECTED = 0  # the class
# With so few examples, more terms and less correction do better than in filing.
SETTINGS = Settings(terms_a_class=5000, ridge=10)
SPLITS = 3  # for cross-validation
FALSE_ALARMS = 0.006  # the share of ordinary records that may be held
SHARE_OF_TYPICAL = 0.3


class Screen(NamedTuple):
    classifier: Classifier
    threshold: float


def suspicion(classifier: Classifier, vectors: Sparse) -> Array:
    """The rejected class's share of each text's two scores."""
    scores = classifier.scores(vectors)
    return scores[:, REJECTED] / (np.abs(scores).sum(axis=1) + 0.01)


def learn_screen(examples: Sparse, rejected: int) -> Screen:
    """The first `rejected` examples were rejected, and the rest are the repository's.

    The threshold comes from examples that were scored without being learned from: few ordinary
    ones pass it, and it is no less than a share of what the rejected ones typically score.
    """
    rows = np.arange(examples.shape[0])
    classes = multi_hot([row < rejected] for row in rows.tolist())
    scores = np.zeros(len(rows))
    for split in range(SPLITS):
        training = rows[rows % SPLITS != split]
        held_out = rows[split::SPLITS]
        trial = learn(examples[training], classes[training], SETTINGS)
        scores[held_out] = suspicion(trial, trial.vectors(examples[held_out]))
    ordinary = np.quantile(scores[rejected:], 1 - FALSE_ALARMS)
    threshold = max(ordinary, SHARE_OF_TYPICAL * np.median(scores[:rejected]), 0.1)
    return Screen(learn(examples, classes, SETTINGS), float(threshold))
