"""Describe the works that our public papers cite, the most cited first."""

from collections.abc import Sequence

from keywords.runtime.batches import batched
from keywords.runtime.progress import Progress
from recommender.world.models import Question
from recommender.world.rotation import due, note_asked
from recommender.world.storing import store
from scholars.citations.links import MostCited, most_cited
from scholars.citations.outside import note_described
from scholars.database.locks import lock
from scholars.models import Referent
from scholars.protocols.openalex_lookup import (
    ABSTRACT,
    DESCRIPTION,
    MAX_VALUES,
    FoundWork,
    OpenAlexLookup,
)

WITH_ABSTRACTS = 20_000  # as every build analyses them
DAYS_UNTIL_ASKED_AGAIN = 90
WITHOUT_ABSTRACTS_A_FETCH = 100_000


def describe_most_cited(openalex: OpenAlexLookup, progress: Progress) -> None:
    """Those with abstracts. They are asked about again in turn, and so are newcomers to them."""
    cited = most_cited(WITH_ABSTRACTS)
    recorded = set(Referent.objects.filter(paper__isnull=False).values_list("pk", flat=True))
    by_name = {name_of(work): work for work in cited if work.key not in recorded}
    names = due(Question.Kind.ABSTRACT, by_name, DAYS_UNTIL_ASKED_AGAIN)
    for number, some in enumerate(batched(names, MAX_VALUES)):
        progress("Describing the most cited works", number * MAX_VALUES, len(names))
        found = describe(openalex, [by_name[name] for name in some], (*DESCRIPTION, ABSTRACT))
        # Each is known by OpenAlex's id from now on.
        note_asked(Question.Kind.ABSTRACT, [*some, *(work.id for work in found)])


def describe_the_rest(openalex: OpenAlexLookup, progress: Progress) -> None:
    cited = most_cited(WITHOUT_ABSTRACTS_A_FETCH, undescribed=True)
    for number, some in enumerate(batched(cited, MAX_VALUES)):
        progress("Describing other cited works", number * MAX_VALUES, len(cited))
        describe(openalex, some, DESCRIPTION)


def name_of(work: MostCited) -> str:
    return work.openalex or work.doi or work.pmid


def describe(
    openalex: OpenAlexLookup, cited: list[MostCited], fields: Sequence[str]
) -> list[FoundWork]:
    ids = [work.openalex for work in cited if work.openalex]
    dois = [work.doi for work in cited if work.doi and not work.openalex]
    pmids = [work.pmid for work in cited if not (work.doi or work.openalex)]
    found = [
        *openalex.having("openalex", ids, fields),
        *openalex.by_doi(dois, fields),
        *openalex.having("pmid", pmids, fields),
    ]
    store(found)
    with lock("records"):
        note_described(work.key for work in cited)
    return found
