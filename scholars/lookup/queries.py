"""Find researchers and papers by what a person types."""

import re
from collections import defaultdict
from urllib.parse import unquote

from django.db.models import Case, Q, QuerySet, When
from django.db.models.functions import Coalesce, Lower

from keywords.text.normalising import normalise
from scholars.models import Handle, Paper, Scholar, ScholarId, SourceRecord
from scholars.models.papers import PaperQuerySet
from scholars.models.people import has_a_page
from scholars.records import DOI, QUALIFIER, clean_orcid
from scholars.records.identifiers import clean_doi, doi_in, handles_in
from scholars.records.name_keys import name_key

MAX_SEARCH_WORDS = 8


class NoSuchScholar(Exception):
    pass


def search_scholars(text: str, among: QuerySet[Scholar] | None = None) -> QuerySet[Scholar]:
    """Names that hold every typed word, or for some of them an initial, as many records do.

    Whole words come first, then beginnings of words, and within each those with most papers.
    """
    words = normalise(text[:200]).split()[:MAX_SEARCH_WORDS]
    if not words:
        return Scholar.objects.none()
    some, every, begins, equals = Q(), Q(), Q(), Q()
    for word in words:
        some |= Q(name_key__contains=word)
        every &= Q(name_key__contains=word) | word_starts(f"{word[0]} ")
        begins &= word_starts(word)
        equals &= word_starts(f"{word} ") | Q(folded_name__endswith=f" {word}")
    closeness = Case(When(equals, then=0), When(begins, then=1), default=2)
    if among is None:
        among = Scholar.objects.filter(merged_into=None, organisation=False)
    return among.filter(some, every).order_by(closeness, "-paper_count", "pk")


def word_starts(text: str) -> Q:
    return Q(folded_name__startswith=text) | Q(folded_name__contains=f" {text}")


def resolve_scholars(wanted: list[str], public_ids: dict[int, str]) -> list[int]:
    """The pk for each id, ORCID or name. Raises NoSuchScholar unless each means one person."""
    by_id: dict[str, set[int]] = defaultdict(set)
    given = ScholarId.objects.filter(scholar__opted_out=False)
    for pk, source, local_id in given.values_list("scholar", "source", "local_id"):
        by_id[local_id].add(pk)
        by_id[f"{source}{QUALIFIER}{local_id}"].add(pk)
    by_id.update({public_id: {pk} for pk, public_id in public_ids.items()})

    found = []
    for text in wanted:
        pks = sorted(by_id.get(text) or named(text))
        if not pks:
            nearest = search_scholars(text, Scholar.objects.researchers())[:5]
            alike = ", ".join(scholar.name for scholar in nearest)
            hint = f" Did you mean {alike}?" if alike else ""
            raise NoSuchScholar(f"No researcher has the id or name “{text}”.{hint}")
        if len(pks) > 1:
            ids = ", ".join(public_ids[pk] for pk in pks)
            raise NoSuchScholar(f"“{text}” is more than one person; use one of these ids: {ids}.")
        found.append(pks[0])
    return found


def named(text: str) -> list[int]:
    orcid = clean_orcid(text)
    match = Q(orcid=orcid) if orcid else Q(name_key=name_key(text))
    return list(Scholar.objects.researchers().filter(match).values_list("pk", flat=True))


def identified(text: str) -> QuerySet[Scholar]:
    """The researchers with this ORCID, or this id from a source or from an export."""
    source, _, local_id = text.rpartition(QUALIFIER)
    ids = ScholarId.objects.filter(local_id=local_id)
    if source:
        ids = ids.filter(source=source)
    match = Q(pk__in=ids.values("scholar"))
    if orcid := clean_orcid(text):
        match |= Q(orcid=orcid)
    if own := re.fullmatch(r"person-(\d{1,18})", local_id):
        match |= Q(pk=own[1])
    return Scholar.objects.researchers().filter(match)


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
    if not by_id.exists() and DOI.fullmatch(text):
        return with_doi(text)
    return by_id
