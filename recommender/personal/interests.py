"""A reader's interests: found from their papers, and then theirs to rename, mute and add to."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef

from recommender.artefact.contents import Build
from recommender.feeds.algorithms.interests import forerunners, name_of, sort_papers
from recommender.models import Interest, Reader
from recommender.published.current import OpenBuild
from scholars.models import Paper
from scholars.models.papers import lead_of

TOPIC_SEEDS = 8
MAX_INTERESTS = 30
Membership = Interest.papers.through
Ownership = Interest.own_papers.through


class TooMany(Exception):
    pass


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


def place_own_papers(served: OpenBuild, reader: Reader, own: set[int]) -> None:
    """Put each of their papers that is in no interest yet into the nearest, or into a new one.

    An interest keeps its papers, so its name and its muting outlast every build.
    """
    build, find = served.build, served.build.corpus.papers.rows_of
    with transaction.atomic():
        reader.lock()
        members = papers_by_interest(reader, own)
        loose = find(own.difference(*members.values()))
        interests = list(reader.interests.order_by("pk"))
        homes = [interest for interest in interests if own & set(members.get(interest.pk, ()))]
        for home in homes:
            note_retirement(home, members[home.pk])
        loose = retire_sequels(build, loose, homes, members)
        if not loose:
            return
        homes = [home for home in homes if not home.muted]
        groups = defaultdict(list)
        places = sort_papers(build, loose, [find(members[home.pk]) for home in homes])
        for row, place in zip(loose, places, strict=True):
            groups[place].append(row)
        taken = {interest.name.lower() for interest in interests}
        for place, rows in sorted(groups.items()):
            if place == len(homes):
                homes.append(reader.interests.create(name=name_of(build, rows, taken)))
                taken.add(homes[-1].name.lower())
            add_own(homes[place], build.corpus.papers.keys(rows))


def note_retirement(interest: Interest, papers: list[int]) -> None:
    """This runs before any paper is placed, so these are the papers that it was muted with."""
    if interest.muted != bool(interest.retired_papers):
        interest.retired_papers = papers if interest.muted else []
        interest.save(update_fields=["retired_papers"])


def retire_sequels(
    build: Build, loose: list[int], homes: list[Interest], members: dict[int, list[int]]
) -> list[int]:
    """A retired interest takes the papers that follow on from those it was retired with. It takes
    no others, so it never drifts to another subject. Gives the papers that are left."""
    home_of: dict[int, Interest] = {}
    for home in sorted(homes, key=lambda home: not home.muted):
        pks = leads_of(home.retired_papers) if home.muted else members[home.pk]
        home_of |= dict.fromkeys(build.corpus.papers.rows_of(pks), home)
    left = []
    for row, forerunner in zip(loose, forerunners(build, loose, list(home_of)), strict=True):
        if forerunner is not None and home_of[forerunner].muted:
            add_own(home_of[forerunner], build.corpus.papers.keys([row]))
        else:
            left.append(row)
    return left


def leads_of(pks: list[int]) -> list[int]:
    papers = Paper.objects.filter(pk__in=pks).values_list("pk", "duplicate_of")
    return [lead or pk for pk, lead in papers]


def add_own(interest: Interest, pks: list[int]) -> None:
    interest.papers.add(*pks)
    interest.own_papers.add(*pks)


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
    return reader.interests.create(name=name[:60])


def follow_topic(served: OpenBuild, reader: Reader, topic: int) -> Addition:
    """An interest that starts from the topic's most typical papers."""
    label = served.tree.topics.labels[topic]
    interest = reader.interests.filter(name=label[:60]).first() or new_interest(reader, label)
    typical = served.build.shown.topics.papers(topic)[:TOPIC_SEEDS]
    stored = Paper.objects.filter(pk__in=served.build.corpus.papers.keys(typical))
    return add_chosen(interest, *stored)
