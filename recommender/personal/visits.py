"""A reader's visits to their feed. What is new to them is what builds have brought since the last.

A visit is kept with the time of the build that it showed, and not only with its own. A paper that
was imported before a visit and built after it is therefore still new at the next.
"""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from recommender.models import Reader

SITTING = timedelta(hours=1)  # a shorter pause does not end a visit
EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)  # of the times that a request may name


class Visit(NamedTuple):
    ended: datetime
    build_published: datetime


def last_visit(reader: Reader) -> Visit | None:
    """The one before this sitting, so that to reload a page does not empty it."""
    if is_in_a_sitting(reader):
        ended, build_published = reader.visited_before, reader.build_seen_before
    else:
        ended, build_published = reader.visited, reader.build_seen
    return Visit(ended, build_published) if ended and build_published else None


def is_in_a_sitting(reader: Reader) -> bool:
    return reader.visited is not None and timezone.now() - reader.visited < SITTING


@transaction.atomic
def note_visit(reader: Reader, build_published: datetime) -> None:
    reader.lock()
    reader.refresh_from_db()
    if not is_in_a_sitting(reader):
        reader.visited_before, reader.build_seen_before = reader.visited, reader.build_seen
    reader.visited = timezone.now()
    # A page that was opened earlier may report an older build.
    reader.build_seen = max(build_published, reader.build_seen or build_published)
    reader.save(update_fields=["visited", "build_seen", "visited_before", "build_seen_before"])
