"""Analyse each text once, on all cores or workers, and keep the result until it changes."""

from collections.abc import Iterator, Sequence

from django.conf import settings
from joblib import Parallel, delayed

from keywords.models import StoredAnalysis
from keywords.runtime.batches import batched
from keywords.runtime.hashing import digest
from keywords.runtime.progress import Progress
from keywords.text.analyser import analyse_all
from keywords.text.types import VERSION, Analysis, Text
from keywords.workers.distributed_analysis import STAGE, share_out

CHUNK = 1000
# Starting a process costs about as much as analysing this many texts.
PARALLEL_FROM = 4000


def analyses_of(
    texts: Sequence[Text], progress: Progress, *, are_all: bool = False
) -> Iterator[Analysis]:
    """The analysis of each text, in order. If these are all, those of others are forgotten."""
    digests = [digest([VERSION, text]) for text in texts]
    stored = set(StoredAnalysis.objects.values_list("digest", flat=True))
    if are_all:
        for unused in batched(stored.difference(digests)):
            StoredAnalysis.objects.filter(digest__in=unused).delete()
    missing = {key: text for key, text in zip(digests, texts, strict=True) if key not in stored}
    if missing:
        analyse_and_store(missing, progress)

    for number, batch in enumerate(batched(digests, CHUNK)):
        progress("Gathering phrases", number * CHUNK, len(digests))
        found = dict(StoredAnalysis.objects.filter(digest__in=batch).values_list())
        yield from (Analysis(*found[key]) for key in batch)


def analyse_and_store(texts: dict[str, Text], progress: Progress) -> None:
    progress(STAGE)
    chunks = [dict(chunk) for chunk in batched(texts.items(), CHUNK)]
    if settings.REDIS_URL and len(chunks) > 1:
        share_out(chunks, progress)
        return
    run = Parallel(n_jobs=-1 if len(texts) >= PARALLEL_FROM else 1, return_as="generator")
    results = run(delayed(analyse_all)(list(chunk.values())) for chunk in chunks)
    for done, (chunk, analyses) in enumerate(zip(chunks, results, strict=True), 1):
        StoredAnalysis.store(chunk, analyses)
        progress(STAGE, done, len(chunks))
