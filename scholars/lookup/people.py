"""Find researchers by what a person types."""

import re
from collections import defaultdict

from django.db.models import Case, Q, QuerySet, When

from keywords.text.normalising import normalise
from scholars.models import Scholar, ScholarId
from scholars.records import QUALIFIER, clean_orcid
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
