"""A reader's interests, which are theirs to rename, mute and add to."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef

from recommender.models import Interest, Reader
from recommender.published.current import OpenBuild
from scholars.models import Paper
from scholars.models.papers import lead_of

TOPIC_SEEDS = 8
MAX_INTERESTS = 30
MAX_NAME = 60
Membership = Interest.papers.through
Ownership = Interest.own_papers.through


class TooMany(Exception):
    """The reader has the most interests that one can have."""


class Addition(NamedTuple):
    """Where a reader's choice went."""

    interest: Interest
    was_muted: bool


def papers_by_interest(reader: Reader, own: Collection[int]) -> dict[int, list[int]]:
    """Those that they chose, and those that came as their own and still are.

    The rest stay stored, so that a paper which is given back to them returns to its interest.
    An interest that has none but those is listed with no papers.
    """
    as_own = Ownership.objects.filter(interest=OuterRef("interest"), paper=OuterRef("paper"))
    rows = Membership.objects.filter(interest__reader=reader).order_by("pk")
    papers: dict[int, dict[int, None]] = {}
    for interest, pk, is_own in rows.values_list("interest", lead_of("paper"), Exists(as_own)):
        counted = papers.setdefault(interest, {})
        if pk in own or not is_own:
            counted[pk] = None
    return {interest: list(pks) for interest, pks in papers.items()}


def add_chosen(interest: Interest, *papers: Paper) -> Addition:
    """They stay, whoever wrote them."""
    interest.papers.add(*papers)
    interest.own_papers.remove(*papers)
    return put_to_use(interest)


def put_to_use(interest: Interest) -> Addition:
    """A muted interest steers nothing, so adding to one unmutes it."""
    muted = Interest.objects.filter(pk=interest.pk, muted=True)
    return Addition(interest, was_muted=bool(muted.update(muted=False, retired_papers=[])))


@transaction.atomic
def unlink_profile(user_pk: int) -> None:
    """The profile's papers leave the account's interests, and so does an interest of those alone.
    What the reader chose stays."""
    for reader in Reader.objects.filter(user=user_pk):
        reader.lock()
        Reader.objects.filter(pk=reader.pk).update(scholar=None)
        for interest in reader.interests.exclude(own_papers=None):
            interest.papers.remove(*interest.own_papers.all())
            interest.own_papers.clear()
            if not (interest.papers.exists() or interest.library_terms):
                interest.delete()


def new_interest(reader: Reader, name: str) -> Interest:
    if reader.interests.count() >= MAX_INTERESTS:
        raise TooMany(f"You have the most interests that one can have, {MAX_INTERESTS}.")
    return reader.interests.create(name=name[:MAX_NAME])


def follow_topic(served: OpenBuild, reader: Reader, topic: int) -> Addition:
    """An interest that starts from the topic's most typical papers."""
    label = served.tree.topics.labels[topic]
    interest = reader.interests.filter(name=label[:MAX_NAME]).first() or new_interest(reader, label)
    typical = served.build.shown.topics.papers(topic)[:TOPIC_SEEDS]
    stored = Paper.objects.filter(pk__in=served.build.corpus.papers.keys(typical))
    return add_chosen(interest, *stored)
