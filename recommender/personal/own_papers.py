"""Sort the papers of a reader's profile into their interests.

Feeds only read the interests, so whatever can give a reader papers ends with `place_own_papers`.
An interest keeps its papers, so its name and its muting outlast every build.
"""

from collections import defaultdict
from typing import NamedTuple

from django.db import transaction
from django.db.models import F

from recommender.artefact.contents import Build
from recommender.feeds.algorithms.interest_clustering import forerunners, name_of, sort_papers
from recommender.models import Interest, Reader
from recommender.personal.interests import Membership, papers_by_interest
from recommender.published.current import current_build
from scholars.models import Paper, Scholar
from scholars.models.papers import lead_of


class Credit(NamedTuple):
    """A work that a reader's profile wrote or supervised."""

    paper: int
    advisor: bool
    outside: bool


def credits_of(scholar: Scholar | None) -> list[Credit]:
    if scholar is None:
        return []
    rows = scholar.authorships.values_list(lead_of("paper"), "advisor", "paper__outside")
    return [Credit(*row) for row in rows]


def link_profile(user_pk: int, scholar: Scholar) -> Reader:
    Reader.objects.filter(user=user_pk).update(scholar=scholar)
    reader = Reader.objects.get(user=user_pk)
    place_own_papers(reader)
    return reader


def place_own_papers(only: Reader | None = None) -> None:
    """For every reader, or only one. Readers who have nothing to place cost no query each."""
    unplaced = unplaced_papers(only)
    if not unplaced:
        return
    served = current_build()
    if served is None:
        return
    for reader_pk, papers in sorted(unplaced.items()):
        # A paper that is hidden, or newer than the build, has to wait.
        if served.build.corpus.papers.rows_of(papers):
            place_for_reader(served.build, reader_pk)


def unplaced_papers(only: Reader | None) -> dict[int, list[int]]:
    """By reader, those of their own papers that are in none of their interests."""
    readers, memberships = Reader.objects.all(), Membership.objects.all()
    if only is not None:
        readers = readers.filter(pk=only.pk)
        memberships = memberships.filter(interest__reader=only)
    placed = memberships.values_list("interest__reader", lead_of("paper"))

    unplaced = defaultdict(list)
    for profile in ("scholar", "scholar__merged_into"):
        paper = f"{profile}__authorships__paper"
        credits = readers.annotate(work=lead_of(paper), is_outside=F(f"{paper}__outside"))
        own = credits.filter(is_outside=False).values_list("pk", "work")
        for reader_pk, paper_pk in own.difference(placed):
            unplaced[reader_pk].append(paper_pk)
    return unplaced


@transaction.atomic
def place_for_reader(build: Build, reader_pk: int) -> None:
    """Put each of their papers that is in no interest yet into the nearest, or into a new one."""
    # Read under the lock, as another process may just have placed or unlinked the same papers.
    reader = Reader.objects.select_for_update(no_key=True).filter(pk=reader_pk).first()
    if reader is None:
        return
    rows_of = build.corpus.papers.rows_of
    own = {credit.paper for credit in credits_of(reader.profile) if not credit.outside}
    members = papers_by_interest(reader, own)
    interests = list(reader.interests.order_by("pk"))
    homes = [interest for interest in interests if own & set(members.get(interest.pk, ()))]
    for home in homes:
        note_retirement(home, members[home.pk])
    unplaced = rows_of(own.difference(*members.values()))
    unplaced = retire_sequels(build, unplaced, homes, members)
    if not unplaced:
        return

    homes = [home for home in homes if not home.muted]
    places = sort_papers(build, unplaced, [rows_of(members[home.pk]) for home in homes])
    rows_by_place = defaultdict(list)
    for row, place in zip(unplaced, places, strict=True):
        rows_by_place[place].append(row)
    names_taken = {interest.name.lower() for interest in interests}
    for place, rows in sorted(rows_by_place.items()):
        if place == len(homes):
            name = name_of(build, rows, names_taken)
            homes.append(reader.interests.create(name=name))
            names_taken.add(name.lower())
        add_own(homes[place], build.corpus.papers.keys(rows))


def note_retirement(interest: Interest, papers: list[int]) -> None:
    """This runs before any paper is placed, so these are the papers that it was muted with."""
    if interest.muted != bool(interest.retired_papers):
        interest.retired_papers = papers if interest.muted else []
        interest.save(update_fields=["retired_papers"])


def retire_sequels(
    build: Build, unplaced: list[int], homes: list[Interest], members: dict[int, list[int]]
) -> list[int]:
    """A retired interest takes the papers that follow on from those it was retired with. It takes
    no others, so it never drifts to another subject. Gives the papers that are left."""
    home_of: dict[int, Interest] = {}
    for home in sorted(homes, key=lambda home: not home.muted):
        pks = leads_of(home.retired_papers) if home.muted else members[home.pk]
        home_of |= dict.fromkeys(build.corpus.papers.rows_of(pks), home)
    left = []
    for row, forerunner in zip(unplaced, forerunners(build, unplaced, list(home_of)), strict=True):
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
