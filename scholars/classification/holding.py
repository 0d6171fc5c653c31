"""Screen the records that wait for it: hold the look-alikes, and let the rest in."""

import random
from collections.abc import Iterator

from django.db import transaction

from keywords.runtime.batches import batched
from keywords.runtime.progress import Progress
from keywords.text.types import Text
from keywords.vectors.features import gather
from keywords.workers.analysis_cache import analyses_of
from scholars.classification.algorithms.classifier import DECIDING_TERMS, weighted
from scholars.classification.algorithms.lookalikes import REJECTED, learn_screen, suspicion
from scholars.classification.algorithms.thresholds import moved_threshold
from scholars.classification.screening import Screening, has_examples, screened, set_screening
from scholars.models import Paper, Suspicion

ORDINARY_EXAMPLES = 10_000
RECORDS_AT_ONCE = 20_000


def screen_waiting_records(progress: Progress) -> None:
    # Screening keeps the university's own pages clean. Outside works are too many to look at.
    outside = Paper.objects.hidden_because(Screening.WAITING, Screening.HELD).filter(outside=True)
    for pks in batched(list(outside.values_list("pk", flat=True)), RECORDS_AT_ONCE):
        with transaction.atomic():
            set_screening(dict.fromkeys(pks, Screening.PASSED.value))
    waiting = list(screened(Screening.WAITING).order_by("pk").values_list("pk", flat=True))
    for pks in batched(waiting, RECORDS_AT_ONCE):
        progress("Screening")
        held = look_alikes(pks, progress) if has_examples() else []
        with transaction.atomic():
            for batch in batched(held):
                Suspicion.objects.filter(pk__in=[one.pk for one in batch]).delete()
                Suspicion.objects.bulk_create(batch)
            states = dict.fromkeys(pks, Screening.PASSED.value)
            set_screening(states | {one.pk: Screening.HELD.value for one in held})


def look_alikes(pks: list[int], progress: Progress) -> list[Suspicion]:
    rejected = latest_examples(Screening.REJECTED)
    accepted = latest_examples(Screening.ACCEPTED)
    passed = Paper.objects.ours().filter(screening=Screening.PASSED).order_by("pk")
    ordinary = list(passed.values_list("pk", flat=True))
    sample = random.Random(0).sample(ordinary, min(len(ordinary), ORDINARY_EXAMPLES))
    examples = rejected + accepted + sample
    features = gather(analyses_of(texts_of(examples + pks), progress))
    texts = weighted(features.term_counts)

    classifier, start = learn_screen(texts[: len(examples)], len(rejected))
    threshold = moved_threshold(start, verdicts())
    vectors = classifier.vectors(texts[len(examples) :])
    held = []
    for row, score in enumerate(suspicion(classifier, vectors).tolist()):
        if score > threshold:
            terms = classifier.deciding_terms(vectors, row, REJECTED, DECIDING_TERMS)
            held.append(
                Suspicion(pk=pks[row], score=score, terms=features.term_keys[terms].tolist())
            )
    return held


def latest_examples(state: str) -> list[int]:
    return list(screened(state).order_by("-pk").values_list("pk", flat=True)[:ORDINARY_EXAMPLES])


def verdicts() -> Iterator[tuple[float, bool]]:
    """The score of each held paper that staff have decided on, and whether they rejected it."""
    for state in (Screening.REJECTED, Screening.ACCEPTED):
        decided = Suspicion.objects.filter(paper__in=screened(state))
        for score in decided.values_list("score", flat=True):
            yield score, state == Screening.REJECTED


def texts_of(pks: list[int]) -> list[Text]:
    texts: dict[int, Text] = {}
    for batch in batched(pks):
        rows = Paper.objects.filter(pk__in=batch).values_list("pk", *Text._fields)
        for pk, title, abstract, keywords in rows:
            texts[pk] = Text(title, abstract, tuple(keywords))
    return [texts[pk] for pk in pks]
