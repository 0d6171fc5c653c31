"""From evidence to the log-odds that two groups of mentions are one person.

A network with one small hidden layer weighs the evidence, because its kinds are not independent: a
shared "Y. Liu" proves much between two short bylines, and nothing between two long careers.
benchmarks/fit_names.py fits it and writes pair_model.json.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from keywords.numerics.matrices import Array

MODEL_FILE = Path(__file__).with_suffix(".json")
RELATED = 0.3
# Log-odds for a unit of the evidence that the corpora at hand lack, set by judgement.
UNFITTED = {
    "decades of silence": -2.0,
    "same affiliation": 2.5,
    "other affiliation": -2.5,
    "reordered rare name": 5.0,
    "on the staff list": 1.0,
}


@cache
def model() -> dict[str, Any]:
    return json.loads(MODEL_FILE.read_text())


def log_odds(evidence: dict[str, Array]) -> Array:
    weights = model()
    inputs = np.column_stack([evidence[name] for name in weights["inputs"]]).astype(np.float32)
    hidden = inputs @ np.array(list(weights["inputs"].values()), np.float32) + weights["biases"]
    fitted = np.maximum(hidden, 0) @ weights["outputs"] + weights["base"]
    # The corpora are of one field each. In a whole university, two people who share nothing but a
    # name are no likelier to be one than the name's rarity allows.
    shared = evidence["co-authors"] + evidence["co-authors' ties"] + (evidence["topic"] > RELATED)
    fitted = np.where(shared > 0, fitted, np.minimum(fitted, -evidence["namesakes"]))
    return fitted + sum(weight * evidence[name] for name, weight in UNFITTED.items())
