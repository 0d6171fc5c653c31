"""Keep adverts and misdirected deposits off the site, going by those that staff have rejected."""

from django.db.models import Q

from scholars.identity.counts import recount_authors_of
from scholars.models import Paper
from scholars.models.papers import PaperQuerySet

Screening = Paper.Screening
MIN_EXAMPLES = 3


def screened(*states: str) -> PaperQuerySet:
    # The first condition is the index's, which SQLite uses only where it is spelled out.
    return Paper.objects.exclude(screening="").filter(screening__in=states)


def has_examples() -> bool:
    """Until there are some of each kind, new records go straight to the site."""
    kinds = (screened(Screening.REJECTED), Paper.objects.visible())
    return all(papers[:MIN_EXAMPLES].count() == MIN_EXAMPLES for papers in kinds)


def set_screening(verdicts: dict[int, str]) -> dict[int, str]:
    """Rejecting a paper rejects its copies, or they would take its place. Gives the states that
    are replaced."""
    rejected = [pk for pk, verdict in verdicts.items() if verdict == Screening.REJECTED]
    papers = Paper.objects.filter(Q(pk__in=verdicts) | Q(duplicate_of__in=rejected))
    before = dict(papers.values_list("pk", "screening"))
    after = {pk: verdicts.get(pk, Screening.REJECTED) for pk in before}
    for state in set(after.values()):
        pks = [pk for pk in after if after[pk] == state]
        Paper.objects.filter(pk__in=pks).update(screening=state, checked=False)
    recount_authors_of(before)
    return before
