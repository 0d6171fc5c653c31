"""The links from bylines to people. Every change to them, or to their works, comes through here,
and so each person's count of papers is always true."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Subquery
from django.db.models.functions import Coalesce

from keywords.runtime.batches import batched
from scholars.authorship import opt_outs
from scholars.database.bulk import insert_rows, save_rows
from scholars.models import Authorship, Paper, Pin, Scholar
from scholars.records.bylines import align, key_of, replacements
from scholars.records.fields import Fields


class Link(NamedTuple):
    paper: int
    advisor: bool
    position: int
    scholar: int

    @property
    def place(self) -> tuple[int, bool, int]:
        return self.paper, self.advisor, self.position


class Rewriting(NamedTuple):
    """A work's authors, or its advisors, as each of its rows had them and as they now are."""

    work: int
    advisor: bool
    before: dict[int, list[Fields]]  # by row, the work's own first
    after: list[Fields]


def links_on(paper_pks: Iterable[int]) -> dict[Link, int]:
    """Each with the key of its row."""
    links = {}
    for pks in batched(paper_pks):
        for pk, *link in Authorship.objects.filter(paper__in=pks).values_list("pk", *Link._fields):
            links[Link(*link)] = pk
    return links


def replace_links(old: Mapping[Link, int], new: Iterable[Link]) -> None:
    """Everyone named in either is counted again, as a work may have left the site or come back."""
    wanted = dict.fromkeys(new)
    for pks in batched(pk for link, pk in old.items() if link not in wanted):
        Authorship.objects.filter(pk__in=pks).delete()
    added = [link for link in wanted if link not in old]
    insert_rows(Authorship, ["paper_id", "advisor", "position", "scholar_id"], added)

    counts = (
        Authorship.objects.filter(scholar=OuterRef("pk"), advisor=False)
        .filter(Exists(Paper.objects.ours().filter(pk=OuterRef("paper"))))
        .values("scholar")
        .annotate(count=Count("paper", distinct=True))
        .values("count")
    )
    for pks in batched({link.scholar for link in (*old, *wanted)}):
        Scholar.objects.filter(pk__in=pks).update(paper_count=Coalesce(Subquery(counts), 0))


def relink(links: list[Link]) -> None:
    """Put these in the place of any that stand there."""
    places = {link.place for link in links}
    stored = links_on({link.paper for link in links})
    replace_links({link: pk for link, pk in stored.items() if link.place in places}, links)


def copy_links(parted_from: Mapping[int, int]) -> None:
    """A row that parts from a work has that work's byline so far, and takes its people along."""
    by_work = defaultdict(list)
    for link in links_on(set(parted_from.values())):
        by_work[link.paper].append(link)
    relink([link._replace(paper=row) for row, old in parted_from.items() for link in by_work[old]])


def locate(pin: Pin, people: list[Fields]) -> int | None:
    """Where the pinned name now stands, if it is still there."""
    places = [place for place, person in enumerate(people) if key_of(person) == pin.name_key]
    return min(places, key=lambda place: abs(place - pin.position), default=None)


def follow_bylines(rewritings: list[Rewriting]) -> None:
    """Links, pins and opt-outs go with a name when it moves, is respelled or is folded."""
    rows = {row for rewriting in rewritings for row in rewriting.before}
    stored = links_on(rows)
    links: dict[tuple[int, bool], list[Link]] = defaultdict(list)
    for link in stored:
        links[link.paper, link.advisor].append(link)
    pins: dict[tuple[int, bool], list[Pin]] = defaultdict(list)
    for pks in batched(rows):
        for pin in Pin.objects.filter(paper__in=pks):
            pins[pin.paper_id, pin.advisor].append(pin)
    opted_out = opt_outs.among({link.scholar for link in stored})

    wanted = []
    for rewriting in rewritings:
        keys = [(row, rewriting.advisor) for row in rewriting.before]
        own_links = [link for key in keys for link in links[key]]
        own_pins = sorted((pin for key in keys for pin in pins[key]), key=lambda pin: pin.pk)
        if own_links or own_pins:
            wanted += links_after(rewriting, own_links, own_pins, opted_out)
    replace_links(stored, wanted)
    save_rows(Pin, [pin for own in pins.values() for pin in own], ["position", "name_key"])


def links_after(
    rewriting: Rewriting, links: list[Link], pins: list[Pin], opted_out: set[int]
) -> list[Link]:
    moves = {row: align(people, rewriting.after) for row, people in rewriting.before.items()}
    pinned: dict[int, int] = {}
    for pin in pins:
        old_place = locate(pin, rewriting.before[pin.paper_id])
        place = (
            locate(pin, rewriting.after)
            if old_place is None
            else moves[pin.paper_id].get(old_place)
        )
        if place is not None:
            pin.position, pin.name_key = place, key_of(rewriting.after[place])
            pinned[place] = pin.scholar_id

    holders: dict[int, int] = {}
    for link in links:
        place = moves[link.paper].get(link.position)
        if place is not None:
            holders.setdefault(place, link.scholar)
        if link.scholar in opted_out:
            opt_outs.remember_names(link.scholar, names_at(link, place, rewriting))
            if place is not None and place not in pinned:
                opt_outs.extend(link.scholar, holders[place], in_doubt=True)
    places = holders | pinned
    return [Link(rewriting.work, rewriting.advisor, *held) for held in places.items()]


def names_at(link: Link, place: int | None, rewriting: Rewriting) -> list[Fields]:
    """The name that a link had, and any that has come in its stead."""
    before = rewriting.before[link.paper]
    if place is None:
        place = replacements(before, rewriting.after).get(link.position)
    names = [before[link.position]]
    return names if place is None else [*names, rewriting.after[place]]
