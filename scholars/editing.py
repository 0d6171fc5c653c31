"""Change stored papers, and keep what depends on them true."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.cache import cache
from django.db import transaction

from scholars.duplicates.folding import partners_of, settle
from scholars.handles import index_handles
from scholars.identity.counts import recount_papers
from scholars.identity.names import family_key
from scholars.locks import lock
from scholars.models import Authorship, Paper, Repository
from scholars.models.papers import BLANK_RECORD

SECONDS_TO_WAIT = 5
SECONDS_OF_QUIET = 120


@contextmanager
def changing_records() -> Iterator[None]:
    """For a change made from a page. Raises filelock.Timeout while an import is running."""
    with lock("records").acquire(timeout=SECONDS_TO_WAIT), transaction.atomic():
        yield
        Repository.note_change()
    cache.set("editing", True, SECONDS_OF_QUIET)


def staff_are_editing() -> bool:
    """Builds that start by themselves wait for a pause, as they would hold up the next change."""
    return bool(cache.get("editing"))


def save_papers(papers: list[Paper]) -> None:
    """A byline that names other people loses its links until authors are next resolved."""
    stored = Paper.objects.filter(pk__in=[paper.pk for paper in papers])
    before = {pk: names(*roles) for pk, *roles in stored.values_list("pk", "authors", "advisors")}
    renamed = [p.pk for p in papers if before[p.pk] != names(p.authors, p.advisors)]
    authors = set(Authorship.objects.filter(paper__in=before).values_list("scholar", flat=True))
    Authorship.objects.filter(paper__in=renamed).delete()
    for paper in papers:
        paper.checked = False
    Paper.objects.bulk_create(
        papers,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[*BLANK_RECORD, "overridden", "checked"],
    )
    index_handles(stored)
    recount_papers(authors)
    settle(partners_of(before))  # a withdrawal or retraction cannot wait for the next build


def names(*roles: list[dict[str, Any]]) -> list[list[str]]:
    return [[family_key(person) for person in people] for people in roles]


def edit_paper(pk: int, values: dict[str, Any]) -> None:
    with changing_records():
        paper = Paper.objects.get(pk=pk)
        override(paper, values)
        save_papers([paper])


def override(paper: Paper, values: dict[str, Any]) -> None:
    """Set fields for good, whatever later imports say. One set to the source's value follows the
    source again."""
    for name, value in values.items():
        if paper.overridden.setdefault(name, getattr(paper, name)) == value:
            del paper.overridden[name]
        setattr(paper, name, value)
