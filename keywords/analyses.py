"""Analyse each text once, on all cores, and keep the result until the text changes."""

from collections.abc import Iterator, Sequence

from joblib import Parallel, delayed

from keywords.batches import batched
from keywords.digests import digest
from keywords.models import StoredAnalysis
from keywords.progress import Progress
from keywords.text.analysing import analyse_all
from keywords.text.analysis import VERSION, Analysis, Text

CHUNK = 1000
# Starting a process costs about as much as analysing this many texts.
PARALLEL_FROM = 4000


def analyses_of(
    texts: Sequence[Text], progress: Progress, *, are_all: bool = False
) -> Iterator[Analysis]:
    """The analysis of each text, in order. If these are all, those of others are forgotten."""
    digests = [digest([VERSION, text]) for text in texts]
    stored = set(StoredAnalysis.objects.values_list("digest", flat=True))
    for unused in batched(stored.difference(digests) if are_all else ()):
        StoredAnalysis.objects.filter(digest__in=unused).delete()
    if missing := {d: text for d, text in zip(digests, texts, strict=True) if d not in stored}:
        analyse_and_store(missing, progress)

    for number, batch in enumerate(batched(digests, CHUNK)):
        progress("Gathering phrases", number * CHUNK, len(digests))
        found = dict(StoredAnalysis.objects.filter(digest__in=batch).values_list())
        yield from (Analysis(*found[key]) for key in batch)


def analyse_and_store(texts: dict[str, Text], progress: Progress) -> None:
    progress("Analysing text", 0, len(texts))

    run = Parallel(n_jobs=-1 if len(texts) >= PARALLEL_FROM else 1, return_as="generator")
    results = run(delayed(analyse_all)(chunk) for chunk in batched(texts.values(), CHUNK))
    done = 0
    for digests, analyses in zip(batched(texts, CHUNK), results, strict=True):
        StoredAnalysis.objects.bulk_create(map(StoredAnalysis, digests, analyses))
        done += len(digests)
        progress("Analysing text", done, len(texts))
