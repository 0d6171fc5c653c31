"""Look the university's public papers up by DOI, and let the answers fill their gaps."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet

from keywords.runtime.batches import batched
from keywords.runtime.progress import Progress
from recommender.world.models import today
from scholars.database.locks import lock
from scholars.models import Enrichment, Paper, Repository
from scholars.protocols.openalex_lookup import (
    ABSTRACT,
    IDENTITY,
    LINKS,
    MAX_VALUES,
    REFERENCES,
    WORK_ID,
    FoundWork,
    OpenAlexLookup,
)
from scholars.records import DOI
from scholars.works.enriching import OPENALEX
from scholars.works.updating import check_duplicates, update_works

ASK_AGAIN_AFTER = timedelta(days=30)
ASKED_AGAIN_A_DAY = 5000
FIELDS = (*IDENTITY, *LINKS, ABSTRACT, REFERENCES)
ANSWER = ["asked", "openalex_id", "title", "abstract", "references", "open_access_url", "retracted"]
AFFECTED = ("abstract", "references", "identifiers", "open_access_url", "status")  # of a paper


def public_papers() -> QuerySet[Paper]:
    """The only papers whose own identifiers are ever sent."""
    return Paper.objects.recorded().ours()


def dois_of(papers: QuerySet[Paper]) -> dict[int, str]:
    """By the papers' keys, the latest to arrive first."""
    rows = papers.exclude(doi="").order_by("-pk").values_list("pk", "doi")
    return {pk: doi.lower() for pk, doi in rows if DOI.fullmatch(doi)}


def openalex_ids_of(papers: QuerySet[Paper]) -> dict[int, list[str]]:
    def ids_among(identifiers: list[str]) -> list[str]:
        named = (name.removeprefix(OPENALEX) for name in identifiers if name.startswith(OPENALEX))
        return list(filter(WORK_ID.fullmatch, named))

    rows = papers.order_by("-pk").values_list("pk", "identifiers")
    return {pk: ids_among(identifiers) for pk, identifiers in rows}


def never_asked() -> list[int]:
    asked = set(Enrichment.objects.values_list("doi", flat=True))
    return [pk for pk, doi in dois_of(public_papers()).items() if doi not in asked]


def asked_long_ago() -> list[int]:
    """Today's share of them. References, open copies and retractions all come late."""
    old = Enrichment.objects.filter(asked__lte=today() - ASK_AGAIN_AFTER)
    asked = dict(old.values_list("doi", "asked"))
    waiting = [(asked[doi], pk) for pk, doi in dois_of(public_papers()).items() if doi in asked]
    room = max(ASKED_AGAIN_A_DAY - Enrichment.objects.filter(asked=today()).count(), 0)
    return [pk for _, pk in sorted(waiting)[:room]]


def enrich_papers(openalex: OpenAlexLookup, progress: Progress) -> None:
    for some in batched(without_their_answers(), MAX_VALUES):
        apply_answers(some, [], ANSWER)
    pks = never_asked() + asked_long_ago()
    for number, some in enumerate(batched(pks, MAX_VALUES)):
        progress("Looking up our papers", number * MAX_VALUES, len(pks))
        # Read again, as staff may have withdrawn one meanwhile.
        dois = sorted(set(dois_of(public_papers().filter(pk__in=some)).values()))
        apply_answers(some, answers_for(dois, openalex.by_doi(dois, FIELDS)), ANSWER)


def without_their_answers() -> list[int]:
    """Papers that were imported after their DOI was looked up."""
    answers = dict(Enrichment.objects.exclude(openalex_id="").values_list("doi", "openalex_id"))
    ids = openalex_ids_of(public_papers())
    dois = dois_of(public_papers()).items()
    return [pk for pk, doi in dois if doi in answers and answers[doi] not in ids.get(pk, ())]


def apply_answers(pks: list[int], answers: Sequence[Enrichment], fields: list[str]) -> None:
    """Write these fields of the answers, and bring the papers into line."""
    with lock("records"):
        check_duplicates()  # of a first import, which leaves that to whoever comes next
        with transaction.atomic():
            # Where OpenAlex has nothing to say this time, its earlier answer stands.
            for is_known, names in ((True, fields), (False, ["asked"])):
                rows = {one.doi: one for one in answers if bool(one.openalex_id) == is_known}
                Enrichment.objects.bulk_create(
                    rows.values(), update_conflicts=True, unique_fields=["doi"], update_fields=names
                )
            shown = Paper.objects.filter(pk__in=pks).order_by("pk").values_list(*AFFECTED)
            before = list(shown.all())
            update_works(pks)
            if list(shown.all()) != before:
                Repository.note_change()


def answers_for(dois: list[str], found: Iterable[FoundWork]) -> list[Enrichment]:
    """OpenAlex has some works twice, and then the one with more references counts."""
    ordered = sorted(found, key=lambda work: len(work.references))
    answers = {work.doi: answer for work in ordered if (answer := enrichment_of(work))}
    return [answers.get(doi) or Enrichment(doi=doi, asked=today()) for doi in dois]


def enrichment_of(work: FoundWork) -> Enrichment | None:
    record = work.record()
    if record is None:
        return None
    return Enrichment(
        doi=work.doi,
        asked=today(),
        openalex_id=work.id,
        title=record.title,
        abstract=record.abstract,
        references=work.references,
        open_access_url=work.open_access_url,
        retracted=record.status == "retracted",
    )
