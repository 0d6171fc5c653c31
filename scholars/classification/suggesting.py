"""The stage of a build that learns from the filed papers and suggests subjects for the rest."""

import json
from collections.abc import Iterator
from typing import NamedTuple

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


class SuggestionRow(NamedTuple):
    """A Suggestion as it is stored, with its lists as JSON."""

    paper_id: int
    score: float
    subjects: str
    terms: str
    verdict: str = ""


class Filing(NamedTuple):
    """What the database says of papers' subjects, by their pks."""

    subjects: list[str]  # those with enough examples to learn from
    of_paper: dict[int, list[str]]  # a paper that staff said fits no subject is an example of none
    unfiled: Array


def read_filing() -> Filing:
    of_paper, uses = subjects_in_use()
    subjects = [subject for subject, n in uses.most_common(MAX_SUBJECTS) if n >= MIN_EXAMPLES]
    if len(subjects) < 2:
        return Filing([], {}, np.zeros(0, np.int64))
    unfiled = Paper.objects.filter(subjects=[], outside=False).values_list("pk", flat=True)
    declined = Suggestion.objects.filter(verdict=Suggestion.NONE_FITS).values_list("pk", flat=True)
    of_paper = {pk: list[str]() for pk in declined} | of_paper
    return Filing(subjects, of_paper, np.fromiter(unfiled, np.int64))


def suggest_subjects(
    filing: Filing, pks: Array, features: Features, bylines: Sparse, progress: Progress
) -> list[SuggestionRow]:
    """Rows for `replace_suggestions`. It makes no query.

    `pks` are the papers that the rows of the features and of the bylines stand for.
    """
    wanted = np.flatnonzero(np.isin(pks, filing.unfiled))
    if not len(wanted):
        return []
    progress("Suggesting subjects")
    repeat_authors = unit_rows(scale_columns(bylines, column_counts(bylines) > 1))
    parts = [weighted(features.term_counts), AUTHORS_WEIGHT * repeat_authors]
    texts = sparse.hstack(parts, format="csr")
    examples, classes = examples_among(pks, filing.of_paper, filing.subjects)
    classifier = learn(texts[examples], classes)
    rows: list[SuggestionRow] = []
    for batch in batched(wanted.tolist(), 5000):
        rows += guesses(classifier, pks[batch], texts[batch], filing.subjects, features.term_keys)
    return [row for row in rows if row.score > 0]


def examples_among(
    pks: Array, of_paper: dict[int, list[str]], subjects: list[str]
) -> tuple[Array, Sparse]:
    """Their rows and classes."""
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
    luck = np.random.default_rng(0).uniform(0.01, 1, len(rows))
    kept = np.sort(top(rarity * luck, MAX_EXAMPLES))
    return rows[kept], classes[kept]


def guesses(
    classifier: Classifier, pks: Array, texts: Sparse, subjects: list[str], term_keys: Array
) -> Iterator[SuggestionRow]:
    """Each paper's best score, its likeliest subjects and its deciding terms."""
    vectors = classifier.vectors(texts)
    for row, scores in enumerate(classifier.scores(vectors)):
        best = top(scores, OFFERED, above=RUNNER_UP * scores.max())
        columns = classifier.deciding_terms(vectors, row, int(scores.argmax()), DECIDING_TERMS)
        terms = columns[columns < len(term_keys)]  # the later columns are authors
        yield SuggestionRow(
            paper_id=int(pks[row]),
            score=float(scores.max()),
            subjects=json.dumps([subjects[label] for label in best]),
            terms=json.dumps(term_keys[terms].tolist()),
        )


def replace_suggestions(rows: list[SuggestionRow]) -> None:
    with lock("records"), transaction.atomic():
        Suggestion.objects.filter(verdict="").delete()
        if rows:
            answered = Suggestion.objects.values("pk")
            papers = Paper.objects.filter(outside=False).exclude(pk__in=answered)
            unanswered = set(papers.values_list("pk", flat=True))
            wanted = (row for row in rows if row.paper_id in unanswered)
            insert_rows(Suggestion, SuggestionRow._fields, wanted)
