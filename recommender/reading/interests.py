"""A reader's interests: found from their papers, and then theirs to rename, mute and add to."""

from collections import defaultdict

from django.db import transaction

from recommender.current import Site
from recommender.models import Interest, Reader
from recommender.ranking.strands import name_of, sort_papers
from scholars.duplicates.works import lead_of
from scholars.models import Paper

TOPIC_SEEDS = 8
MAX_INTERESTS = 30
Membership = Interest.papers.through


class TooMany(Exception):
    pass


def papers_by_interest(reader: Reader) -> dict[int, list[int]]:
    papers = defaultdict(list)
    rows = Membership.objects.filter(interest__reader=reader)
    for interest, paper in dict.fromkeys(rows.values_list("interest", lead_of("paper"))):
        papers[interest].append(paper)
    return papers


def place_own_papers(site: Site, reader: Reader, own: list[int]) -> None:
    """Put each of their papers that is in no interest yet into the nearest, or into a new one.

    An interest keeps its papers, so its name and its muting outlast every build.
    """
    build, find = site.build, site.build.corpus.papers.rows_of
    with transaction.atomic():
        reader.lock()
        members = papers_by_interest(reader)
        loose = find(set(own).difference(*members.values()))
        if not loose:
            return
        interests = list(reader.interests.order_by("pk"))
        homes = [
            interest for interest in interests if not set(own).isdisjoint(members[interest.pk])
        ]
        groups = defaultdict(list)
        places = sort_papers(build, loose, [find(members[home.pk]) for home in homes])
        for row, place in zip(loose, places, strict=True):
            groups[place].append(row)
        taken = {interest.name.lower() for interest in interests}
        for place, rows in sorted(groups.items()):
            if place == len(homes):
                homes.append(reader.interests.create(name=name_of(build, rows, taken)))
                taken.add(homes[-1].name.lower())
            homes[place].papers.add(*build.corpus.papers.keys(rows))


def new_interest(reader: Reader, name: str) -> Interest:
    if reader.interests.count() >= MAX_INTERESTS:
        raise TooMany(f"You have the most interests that one can have, {MAX_INTERESTS}.")
    return reader.interests.create(name=name[:60])


def follow_topic(site: Site, reader: Reader, topic: int) -> Interest:
    """An interest that starts from the topic's most typical papers."""
    label = site.tree.topics.labels[topic]
    interest = reader.interests.filter(name=label[:60]).first() or new_interest(reader, label)
    typical = site.build.shown.topics.papers(topic)[:TOPIC_SEEDS]
    stored = Paper.objects.filter(pk__in=site.build.corpus.papers.keys(typical))
    interest.papers.add(*stored)
    return interest
