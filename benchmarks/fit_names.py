"""Fit the weights of identity evidence on a corpus whose authors have ids.

    python -m benchmarks.fit_names FILE FIRST-LAST [FIRST-LAST ...]

Each span of years is tried with the ids hidden and all, half or none of the given names cut to
initials, and once with initials drawn from few letters, as names collide in a larger corpus; small
samples stand for small repositories. The resolver's own rounds supply the pairs, so fitting is
repeated. The result replaces scholars/identity/algorithms/pair_model.json.
"""

import json
import random
import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier

from keywords.numerics.matrices import multi_hot, unit_rows
from scholars.formats import read_file
from scholars.identity.algorithms import clustering, pair_model
from scholars.identity.algorithms.evidence import Round, dots
from scholars.identity.algorithms.mentions import Mention, Setting, setting_of
from scholars.records import Record
from scholars.records.spelling import spelling_of

HIDDEN_UNITS = 32
NEGATIVES_KEPT = 0.15
Examples = tuple[dict[str, np.ndarray], np.ndarray]
Trial = tuple[list[Mention], list[Setting], list[str]]


def trial(records: list[Record], share_cut: float, letters: int = 0) -> Trial:
    chance = random.Random(0)
    mentions = []
    truth = []
    for row, record in enumerate(records):
        for author in record.authors:
            initials = " ".join(f"{word[0]}." for word in re.findall(r"\w+", author.given))
            if letters and initials:
                initials = chr(ord("A") + ord(initials[0]) % letters) + initials[1:]
            given = initials if chance.random() < share_cut else author.given
            mentions.append(Mention(row, False, spelling_of(given, author.family)))
            truth.append(author.id)
    settings = [setting_of(r.title, r.abstract, r.keywords, r.venue, r.year) for r in records]
    return mentions, settings, truth


def b_cubed(truth: list[str], found: list[int]) -> float:
    both = Counter(zip(truth, found, strict=True))
    true = Counter(truth)
    seen = Counter(found)
    precision = sum(n * n / seen[f] for (_, f), n in both.items())
    recall = sum(n * n / true[t] for (t, _), n in both.items())
    return 2 * precision * recall / (precision + recall) / len(truth)


def gather_examples(trials: list[Trial]) -> list[Examples]:
    examples = []
    for mentions, settings, truth in trials:
        people = multi_hot([person] for person in truth)

        class RecordedRound(Round):
            def evidence(self, pairs, people=people):
                pairs, evidence = super().evidence(pairs)
                if evidence:
                    makeup = unit_rows(self.mentions @ people)
                    fitted = {n: e for n, e in evidence.items() if n not in pair_model.UNFITTED}
                    examples.append((fitted, dots(makeup, makeup, pairs) > 0.5))
                return pairs, evidence

        clustering.Round = RecordedRound
        score = b_cubed(truth, clustering.resolve(mentions, settings).people)
        print(f"{len(settings):,} papers: B-cubed F1 {score:.4f}", flush=True)
    return examples


def fit(examples: list[Examples]) -> None:
    features = np.vstack([np.column_stack(list(evidence.values())) for evidence, _ in examples])
    same = np.concatenate([labels for _, labels in examples])
    kept = same | (np.random.default_rng(0).random(len(same)) < NEGATIVES_KEPT)
    mean = features[kept].mean(axis=0)
    spread = features[kept].std(axis=0)
    network = MLPClassifier(
        (HIDDEN_UNITS,), alpha=0.02, batch_size=1000, learning_rate_init=0.004, random_state=0
    ).fit(((features[kept] - mean) / spread).astype(np.float32), same[kept])
    inputs = network.coefs_[0] / spread[:, None]
    model = {
        "inputs": dict(zip(examples[0][0], inputs.round(3).tolist(), strict=True)),
        "biases": (network.intercepts_[0] - mean @ inputs).round(3).tolist(),
        "outputs": network.coefs_[1][:, 0].astype(float).round(3).tolist(),
        "base": round(float(network.intercepts_[1][0] + np.log(NEGATIVES_KEPT)), 3),
    }
    pair_model.MODEL_FILE.write_text(json.dumps(model).replace("], ", "],\n ") + "\n")
    pair_model.model.cache_clear()


if __name__ == "__main__":
    corpus = [item for item in read_file(Path(sys.argv[1])) if isinstance(item, Record)]
    all_trials = []
    for first, last in (map(int, span.split("-")) for span in sys.argv[2:]):
        papers = [record for record in corpus if first <= (record.year or 0) <= last]
        all_trials += [trial(papers, 1), trial(papers, 1, 2), trial(papers, 0.5), trial(papers, 0)]
        for parts in (8, 60):
            all_trials += [trial(papers[n::parts], 1 if n % 2 else 0.5) for n in range(parts // 4)]
    seen: list[Examples] = []
    for _ in range(4):
        seen += gather_examples(all_trials)
        fit(seen)
