"""The stage of a build that learns from the filed papers and suggests subjects for the rest."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
from django.db import transaction
from scipy import sparse

from keywords.numerics.matrices import (
    Array,
    Sparse,
    column_counts,
    incidence,
    scale_columns,
    top,
    unit_rows,
)
from keywords.runtime.batches import batched
from keywords.runtime.progress import Progress
from keywords.vectors.features import Features
from scholars.classification.algorithms.classifier import (
    DECIDING_TERMS,
    Classifier,
    learn,
    weighted,
)
from scholars.classification.subjects import subjects_in_use
from scholars.database.bulk import insert_rows
from scholars.database.locks import lock
from scholars.models import Paper, Suggestion

MIN_EXAMPLES = 3
MAX_SUBJECTS = 300
MAX_EXAMPLES = 30_000
AUTHORS_WEIGHT = 0.4
OFFERED = 3
RUNNER_UP = 0.5  # of the best score


def suggest_subjects(pks: Array, features: Features, bylines: Sparse, progress: Progress) -> None:
    """`pks` are the papers that the rows of the features and of the bylines stand for."""
    of_paper, uses = subjects_in_use()
    subjects = [subject for subject, n in uses.most_common(MAX_SUBJECTS) if n >= MIN_EXAMPLES]
    rows: list[list[Any]] = []
    if len(subjects) > 1:
        unfiled = Paper.objects.filter(subjects=[], outside=False).values_list("pk", flat=True)
        wanted = np.flatnonzero(np.isin(pks, list(unfiled)))
        if len(wanted):
            progress("Suggesting subjects")
            repeat_authors = unit_rows(scale_columns(bylines, column_counts(bylines) > 1))
            parts = [weighted(features.term_counts), AUTHORS_WEIGHT * repeat_authors]
            texts = sparse.hstack(parts, format="csr")
            examples, classes = examples_among(pks, of_paper, subjects)
            classifier = learn(texts[examples], classes)
            for batch in batched(wanted.tolist(), 5000):
                found = guesses(classifier, texts[batch], subjects, features.term_keys)
                rows += [[int(pks[row]), *guess] for row, guess in zip(batch, found, strict=True)]
    replace_suggestions([row for row in rows if row[1] > 0])


def examples_among(
    pks: Array, of_paper: dict[int, list[str]], subjects: list[str]
) -> tuple[Array, Sparse]:
    """Their rows and classes. A paper that staff said fits no subject is an example of none."""
    declined = Suggestion.objects.filter(verdict=Suggestion.NONE_FITS).values_list("pk", flat=True)
    of_paper = {pk: list[str]() for pk in declined} | of_paper
    rows = np.flatnonzero(np.isin(pks, list(of_paper)))
    columns = {subject: column for column, subject in enumerate(subjects)}
    pairs = [
        (place, columns[subject])
        for place, pk in enumerate(pks[rows].tolist())
        for subject in of_paper[pk]
        if subject in columns
    ]
    classes = incidence(pairs, (len(rows), len(subjects)))
    # Where there are too many, those of small classes are the likeliest to stay.
    rarity = classes @ (1 / np.maximum(column_counts(classes), 1)) + 1 / max(len(rows), 1)
    kept = np.sort(top(rarity * np.random.default_rng(0).uniform(0.01, 1, len(rows)), MAX_EXAMPLES))
    return rows[kept], classes[kept]


def guesses(
    classifier: Classifier, texts: Sparse, subjects: list[str], term_keys: Array
) -> Iterator[tuple[float, str, str]]:
    """Each text's best score, its likeliest subjects and its deciding terms, as they are stored."""
    vectors = classifier.vectors(texts)
    for row, scores in enumerate(classifier.scores(vectors)):
        best = top(scores, OFFERED, above=RUNNER_UP * scores.max())
        terms = classifier.deciding_terms(vectors, row, int(scores.argmax()), DECIDING_TERMS)
        keys = term_keys[terms[terms < len(term_keys)]].tolist()
        yield float(scores.max()), json.dumps([subjects[label] for label in best]), json.dumps(keys)


def replace_suggestions(rows: list[list[Any]]) -> None:
    with lock("records"), transaction.atomic():
        Suggestion.objects.filter(verdict="").delete()
        if rows:
            answered = Suggestion.objects.values("pk")
            unanswered = set(Paper.objects.exclude(pk__in=answered).values_list("pk", flat=True))
            columns = ["paper_id", "score", "subjects", "terms", "verdict"]
            insert_rows(Suggestion, columns, ([*row, ""] for row in rows if row[0] in unanswered))
