"""Filing beside its published form: python -m benchmarks.filing CORPUS...

Each record's first subject is its class. Five-fold cross-validation, as macro-F1.
"""

import sys
from pathlib import Path

from sklearn.metrics import f1_score
from sklearn.model_selection import KFold

from benchmarks.harness import read_records
from keywords.numerics.matrices import multi_hot
from keywords.text.analyser import analyse
from keywords.text.types import Text
from keywords.vectors.features import gather
from scholars.classification.algorithms.classifier import DEFAULT, Settings, learn, weighted

FORMS = {"as published": Settings(min_share=0.05, ridge=0), "Collegia": DEFAULT}

for path in map(Path, sys.argv[1:]):
    records = [record for record in read_records(path) if record.get("subjects")]
    texts = (Text(r["title"], r.get("abstract", ""), tuple(r.get("keywords", ()))) for r in records)
    terms = weighted(gather(map(analyse, texts)).term_counts)
    classes = multi_hot(record["subjects"][:1] for record in records)
    for name, settings in FORMS.items():
        guesses = classes.indices.copy()
        for known, unknown in KFold(shuffle=True, random_state=0).split(guesses):
            classifier = learn(terms[known], classes[known], settings)
            guesses[unknown] = classifier.scores(classifier.vectors(terms[unknown])).argmax(axis=1)
        print(f"{path.name}, {name}: {f1_score(classes.indices, guesses, average='macro'):.3f}")
