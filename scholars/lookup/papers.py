"""Find papers by their identifiers and addresses."""

import re
from urllib.parse import unquote

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce, Lower

from scholars.models import Handle, Paper, SourceRecord
from scholars.models.papers import PaperQuerySet
from scholars.models.people import has_a_page
from scholars.records import DOI, QUALIFIER
from scholars.records.identifiers import clean_doi, doi_in, handles_in
from scholars.works.work import DERIVED_SOURCE

DERIVED_ID = re.compile(rf"{DERIVED_SOURCE}-([0-9]{{1,18}})")


def with_doi(doi: str) -> PaperQuerySet:
    """The works that have it, or of which a copy has."""
    wanted = clean_doi(doi).lower()
    own = Paper.objects.alias(lower=Lower("doi")).filter(lower=wanted).values("pk")
    of_copies = Handle.objects.filter(name=wanted).values("paper")
    return Paper.objects.works().filter(pk__in=own.union(of_copies))


def with_identifier(text: str) -> PaperQuerySet:
    """By DOI or handle, bare or as a link. Every DOI is a handle too, and may be linked as one."""
    text = text.strip()
    doi = text if DOI.fullmatch(text) else doi_in(unquote(text))
    if doi:
        return with_doi(doi)
    handles = handles_in([text]) or handles_in([f"hdl:{text}"])
    return Paper.objects.filter(pk__in=Handle.objects.filter(name__in=handles).values("paper"))


def works_of(rows: QuerySet[Paper]) -> PaperQuerySet:
    """What the site shows at these addresses: each paper itself, or the one it is folded into."""
    leads = rows.values(lead=Coalesce("duplicate_of", "pk"))
    return Paper.objects.visible().filter(pk__in=leads).order_by("outside", "pk")


def byline_of(paper: Paper) -> list[tuple[str, int | None]]:
    """Each author's name, and their pk if they have a page."""
    with_a_page = paper.authorships.filter(has_a_page("scholar__"), advisor=False)
    researchers = {} if paper.outside else dict(with_a_page.values_list("position", "scholar"))
    return [(name, researchers.get(place)) for place, name in enumerate(paper.author_names)]


def papers_called(text: str) -> PaperQuerySet:
    """By id, as exports show it, or else by DOI."""
    source, _, local_id = text.partition(QUALIFIER)
    records = SourceRecord.objects.filter(Q(local_id=text) | Q(source=source, local_id=local_id))
    by_id = Paper.objects.filter(pk__in=records.values("paper"))
    if by_id.exists():
        return by_id
    text = text.removeprefix(DERIVED_SOURCE + QUALIFIER)
    if number := DERIVED_ID.fullmatch(text):
        rows = Paper.objects.filter(referent=int(number[1]))
        return Paper.objects.filter(pk__in=rows.values(lead=Coalesce("duplicate_of", "pk")))
    return with_doi(text) if DOI.fullmatch(text) else by_id
