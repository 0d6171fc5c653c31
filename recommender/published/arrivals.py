"""When recent papers reached the feeds, which is what makes them news."""

from datetime import datetime, timedelta

import numpy as np
from django.db.models import Exists, OuterRef
from django.utils import timezone

from keywords.numerics.matrices import Array
from recommender.corpus.matrices import Corpus
from recommender.models import Arrival
from recommender.published.current import stored_build
from scholars.database.bulk import among
from scholars.models import Paper

STILL_RECENT = timedelta(days=180)  # so that last year's papers are news until the summer


def is_recent(corpus: Corpus) -> Array:
    """Whether each paper is of the site's newest year, or of a year that has barely ended."""
    today = timezone.localdate()
    is_late = (corpus.ages == 0) | (corpus.years >= (today - STILL_RECENT).year)
    return is_late & (corpus.years > 0) & (corpus.years <= today.year + 1)


def unnoted_papers(corpus: Corpus) -> dict[int, bool]:
    """The recent papers of a coming build that have no Arrival yet, and whether each is news.

    Those of a site's first build are not, nor are those that the build before held too.
    """
    noted = np.fromiter(Arrival.objects.values_list("paper", flat=True), np.int64)
    pks = np.setdiff1d(corpus.papers.pks[is_recent(corpus)], noted)
    is_news = np.full(len(pks), len(noted) > 0)
    if before := stored_build():
        is_news &= ~np.isin(pks, before.corpus.papers.pks)
    return dict(zip(pks.tolist(), is_news.tolist(), strict=True))


def note_arrivals(unnoted: dict[int, bool], published: datetime) -> None:
    """In the transaction that publishes the build, so that no reader sees it without them."""
    Arrival.objects.bulk_create(
        Arrival(paper_id=pk, published=published if is_news else None)
        for pk, is_news in unnoted.items()
    )
    Arrival.objects.exclude(Exists(Paper.objects.filter(pk=OuterRef("paper")))).delete()


def arrived_between(since: datetime, until: datetime) -> list[int]:
    """The pks of the papers that builds brought after one time, and up to another."""
    arrivals = Arrival.objects.filter(published__gt=since, published__lte=until)
    return list(arrivals.values_list("paper", flat=True))


def arrival_times(pks: list[int]) -> dict[int, datetime]:
    """For those of these papers that came as news."""
    arrivals = Arrival.objects.filter(among("paper", pks), published__isnull=False)
    return {arrival.pk: arrival.published for arrival in arrivals if arrival.published}
