"""Remove the outside works that no one has a use for any more."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from keywords.runtime.batches import batched
from recommender.world.models import NewWork, Question, today
from recommender.world.news import NEW_FOR
from recommender.world.our_papers import dois_of
from scholars.citations.derived_papers import kept_among
from scholars.citations.linking import link_citations
from scholars.citations.outside import remove_outside_works, uncited_outside_works
from scholars.database.bulk import in_turns
from scholars.database.locks import lock
from scholars.models import Enrichment, Paper

KEEP_FOR = timedelta(days=180)
MOST_UNCITED = 30_000


def prune() -> int:
    """Gives how many works went. A paper with a record, as an admin's import has, never does."""
    removed: list[int] = []
    with lock("records"):
        link_citations()  # a paper that has just been imported may cite one, or be one
        in_turns(unwanted(), lambda pks: removed.append(remove_unless_kept(pks)), 1000)
    forget_old_questions()
    return sum(removed)


def unwanted() -> list[int]:
    """The old, and those past the limit. There, works that cite our papers are the last to go."""
    now = timezone.now()
    cites_us = NewWork.objects.filter(paper=OuterRef("pk"), found_by=Question.Kind.CITING_OURS)
    best_first = pks_of(uncited_outside_works(now).order_by(Exists(cites_us).desc(), "-pk"))
    kept = kept_among(best_first)
    old = set(pks_of(uncited_outside_works(now - KEEP_FOR))) - kept
    others = [pk for pk in best_first if pk not in kept and pk not in old]
    return sorted([*old, *others[MOST_UNCITED:]])


def pks_of(papers: QuerySet[Paper]) -> list[int]:
    return list(papers.values_list("pk", flat=True))


def remove_unless_kept(pks: list[int]) -> int:
    """Readers are asked again once the rows are locked, as one may have saved a work meanwhile."""
    return remove_outside_works(pks_of(Paper.objects.select_for_update().filter(pk__in=pks)))


def forget_old_questions() -> None:
    NewWork.objects.filter(paper=None, found__lt=today() - NEW_FOR).delete()
    Question.objects.filter(asked__lt=today() - KEEP_FOR).delete()
    in_use = set(dois_of(Paper.objects.recorded()).values())
    unused = set(Enrichment.objects.values_list("doi", flat=True)) - in_use
    for dois in batched(unused):
        Enrichment.objects.filter(doi__in=dois).delete()
