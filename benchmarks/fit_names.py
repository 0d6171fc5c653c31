"""Fit the weights of identity evidence on a corpus whose authors have ids.

    python -m benchmarks.fit_names FILE FIRST-LAST [FIRST-LAST ...]

Each span of years is tried with the ids hidden and all, half or none of the given names cut to
initials, and once with initials drawn from few letters, as names collide in a larger corpus. The
resolver's own rounds supply the pairs, so fitting is repeated until the weights settle.
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from keywords.matrices import unit_rows
from scholars.identity import clustering
from scholars.identity.evidence import Round, dots, marks
from scholars.identity.mentions import Mention, Setting, setting_of
from scholars.identity.spelling import spelling_of
from scholars.readers import read_file
from scholars.records import Record

NOT_FITTED = ("decades of silence", "same affiliation", "other affiliation", "on the staff list")
Trial = tuple[list[Mention], list[Setting], list[str]]


def trial(records: list[Record], share_cut: float, letters: int = 0) -> Trial:
    chance, mentions, truth = random.Random(0), [], []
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
    both, true, seen = Counter(zip(truth, found, strict=True)), Counter(truth), Counter(found)
    precision = sum(n * n / seen[f] for (_, f), n in both.items())
    recall = sum(n * n / true[t] for (t, _), n in both.items())
    return 2 * precision * recall / (precision + recall) / len(truth)


def refit(trials: list[Trial]) -> None:
    examples = []
    for mentions, settings, truth in trials:
        people = marks([person] for person in truth)

        class RecordedRound(Round):
            def evidence(self, pairs, people=people):
                pairs, evidence = super().evidence(pairs)
                if evidence:
                    makeup = unit_rows(self.mentions @ people)
                    fitted = {n: e for n, e in evidence.items() if n not in NOT_FITTED}
                    examples.append((fitted, dots(makeup, makeup, pairs) > 0.5))
                return pairs, evidence

        clustering.Round = RecordedRound
        print(f"B-cubed F1 {b_cubed(truth, clustering.resolve(mentions, settings).people):.4f}")
    features = np.vstack([np.column_stack(list(evidence.values())) for evidence, _ in examples])
    model = LogisticRegression(fit_intercept=False, solver="newton-cholesky")
    model.fit(features, np.concatenate([same for _, same in examples]))
    clustering.WEIGHTS.update(zip(examples[0][0], model.coef_[0].round(2).tolist(), strict=True))
    print(clustering.WEIGHTS, flush=True)


if __name__ == "__main__":
    corpus = [item for item in read_file(Path(sys.argv[1])) if isinstance(item, Record)]
    all_trials = []
    for first, last in (map(int, span.split("-")) for span in sys.argv[2:]):
        papers = [record for record in corpus if first <= (record.year or 0) <= last]
        all_trials += [trial(papers, 1), trial(papers, 1, 6), trial(papers, 0.5), trial(papers, 0)]
    for _ in range(3):
        refit(all_trials)
