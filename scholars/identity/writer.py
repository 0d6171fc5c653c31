"""Store who is who, so that each person keeps the row, and so the address, that they had."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from keywords.runtime.batches import batched
from scholars.authorship import opt_outs
from scholars.authorship.links import Link, replace_links
from scholars.database.bulk import in_turns, insert_rows
from scholars.identity.algorithms.mentions import STAFF_LIST, Mention, Resolution
from scholars.identity.facts import Facts, facts_of, name_columns
from scholars.models import Authorship, Doubt, Scholar, ScholarId, StaffMember
from scholars.records.bylines import SourceId
from scholars.records.name_keys import full_name

MAX_DOUBTS = 10_000


class Place(NamedTuple):
    """Where a mention stands. In the staff list, `position` is the member's key."""

    paper: int
    advisor: bool
    position: int


class StoredRow(NamedTuple):
    """A row that ties a place, or a source's id, to a scholar."""

    scholar: int
    pk: int


class DoubtRow(NamedTuple):
    first_id: int
    second_id: int
    chance: float


class LinkChange(NamedTuple):
    place: Place
    scholar: int | None  # None if the place is gone


Links = dict[Place, StoredRow]


def stored_links() -> Links:
    rows = Authorship.objects.values_list("paper", "advisor", "position", "scholar", "pk")
    links = {
        Place(paper, advisor, position): StoredRow(scholar, pk)
        for paper, advisor, position, scholar, pk in rows.iterator()
    }
    for pk, scholar in StaffMember.objects.exclude(scholar=None).values_list("pk", "scholar"):
        links[Place(STAFF_LIST, False, pk)] = StoredRow(scholar, pk)
    return links


def stored_ids() -> dict[SourceId, StoredRow]:
    rows = ScholarId.objects.values_list("source", "local_id", "scholar", "pk")
    return {(source, local_id): StoredRow(scholar, pk) for source, local_id, scholar, pk in rows}


def stored_facts() -> dict[int, Facts]:
    rows = Scholar.objects.values_list("pk", *Facts._fields)
    return {pk: Facts(*columns) for pk, *columns in rows}


class IdentityWriter:
    """Here a `person` is a number from the resolution, and a `scholar` the key of a stored row."""

    def __init__(
        self, places: list[Place], mentions: list[Mention], found: Resolution, links: Links
    ) -> None:
        self.places = places
        self.mentions = mentions
        self.found = found
        self.links = links
        self.by_person = defaultdict(list)
        for mention, person in zip(mentions, found.people, strict=True):
            self.by_person[person].append(mention)
        has_list = bool(places) and places[0].paper == STAFF_LIST
        self.facts = {person: facts_of(own, has_list) for person, own in self.by_person.items()}

        self.stored = stored_facts()
        self.ids = stored_ids()
        # For a scholar and a person: how many of the one's places are now the other's.
        self.overlap = Counter(
            (links[place].scholar, person)
            for place, person in zip(places, found.people, strict=True)
            if place in links
        )
        self.scholar_of = self.recognise()
        self.keep_names()

    def recognise(self) -> dict[int, int]:
        """The stored scholar of each person who has one."""
        scholar_of: dict[int, int] = {}
        taken = set()
        for scholar, person in self.claims():
            if person not in scholar_of and scholar not in taken:
                scholar_of[person] = scholar
                taken.add(scholar)
        return scholar_of

    def claims(self) -> Iterator[tuple[int, int]]:
        """Each scholar with a person who may be them, the strongest grounds first."""
        for mention, person in zip(self.mentions, self.found.people, strict=True):
            if mention.pin:
                yield mention.pin, person

        yield from sorted(self.overlap, key=lambda pair: (-self.overlap[pair], pair))

        for mention, person in zip(self.mentions, self.found.people, strict=True):
            if row := self.ids.get((mention.source, mention.id)):
                yield row.scholar, person

        # Someone whose every paper was removed or renamed, and who has come back.
        idle = Scholar.objects.filter(merged_into=None, authorships=None)
        by_name = {
            (self.stored[pk].name_key, self.stored[pk].orcid): pk
            for pk in idle.values_list("pk", flat=True)
        }
        for person, facts in self.facts.items():
            if scholar := by_name.get((facts.name_key, facts.orcid)):
                yield scholar, person

    def keep_names(self) -> None:
        """A name that staff chose stands. So does that of someone whom they merged or split, for
        as long as a byline has it and the staff list gives no other."""
        chosen = dict(Scholar.objects.exclude(chosen_name="").values_list("pk", "chosen_name"))
        decided = {mention.pin for mention in self.mentions}
        for person, pk in self.scholar_of.items():
            name = chosen.get(pk)
            own = self.by_person[person]
            if not name and pk in decided and own[0].paper != STAFF_LIST:
                written = {full_name(mention.given, mention.family) for mention in own}
                name = self.stored[pk].name if self.stored[pk].name in written else None
            if name:
                self.facts[person] = self.facts[person]._replace(**name_columns(name))

    def save(self, *, keep_doubts: bool) -> None:
        """In steps that each leave the site whole. If it is cut short, it is all done again."""
        self.save_scholars()
        self.extend_opt_outs()
        self.save_links()
        self.save_ids()
        self.save_doubts(keep_doubts)

    @transaction.atomic
    def save_doubts(self, keep_stored: bool) -> None:
        doubts = []
        if keep_stored:
            doubts = [DoubtRow(*row) for row in Doubt.objects.values_list(*DoubtRow._fields)]
        for first, second, chance in self.found.doubts:
            doubts.append(DoubtRow(self.scholar_of[first], self.scholar_of[second], chance))

        current = set(self.scholar_of.values())
        latest = {}
        for doubt in doubts:
            pair = frozenset([doubt.first_id, doubt.second_id])
            if pair <= current:
                latest[pair] = doubt
        likeliest_first = sorted(latest.values(), key=lambda doubt: -doubt.chance)
        Doubt.objects.all().delete()
        insert_rows(Doubt, DoubtRow._fields, likeliest_first[:MAX_DOUBTS])

    def save_scholars(self) -> None:
        redirected = set(Scholar.objects.exclude(merged_into=None).values_list("pk", flat=True))
        outdated = []
        for person, facts in self.facts.items():
            scholar = self.scholar_of.get(person)
            if scholar is None or scholar in redirected or self.stored.get(scholar) != facts:
                outdated.append(person)
        in_turns(outdated, self.write_scholars, 20_000)

        # A scholar who is no one any more leads to whoever has most of their places.
        heirs = {}
        for (scholar, person), _ in reversed(self.overlap.most_common()):
            heirs[scholar] = self.scholar_of[person]
        for scholar in heirs.keys() - set(self.scholar_of.values()):
            redirect(scholar, heirs[scholar], in_doubt=True)

    @transaction.atomic
    def extend_opt_outs(self) -> None:
        """To whoever takes over a paper from someone who opted out, and to new namesakes. This
        comes before the links, which would give them a page."""
        opted_out = set(Scholar.objects.filter(opted_out=True).values_list("pk", flat=True))
        if not opted_out:
            return
        for before, person in self.overlap:
            if before in opted_out and self.scholar_of[person] != before:
                opt_outs.extend(before, self.scholar_of[person], in_doubt=True)

        namesakes = opt_outs.Namesakes()
        papers = defaultdict(set)
        for person, pk in self.scholar_of.items():
            if pk in opted_out:
                for mention in self.by_person[person]:
                    namesakes.add(pk, mention.spelling)
                    papers[pk].add(mention.paper)
        for person in self.newcomers():
            own = self.by_person[person]
            orcid = self.facts[person].orcid
            alike = {pk for mention in own for pk in namesakes.of(mention.spelling, orcid)}
            for pk in sorted(alike):
                if papers[pk].isdisjoint(mention.paper for mention in own):
                    opt_outs.extend(pk, self.scholar_of[person], in_doubt=True)

    def newcomers(self) -> set[int]:
        """The people who stand in a byline for the first time."""
        in_bylines = [
            (person, place in self.links)
            for place, person in zip(self.places, self.found.people, strict=True)
            if place.paper != STAFF_LIST
        ]
        known = {person for person, was_linked in in_bylines if was_linked}
        return {person for person, _ in in_bylines} - known

    def write_scholars(self, people: list[int]) -> None:
        scholars = Scholar.objects.bulk_create(
            (Scholar(pk=self.scholar_of.get(one), **self.facts[one]._asdict()) for one in people),
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=[*Facts._fields, "merged_into"],
        )
        self.scholar_of.update(zip(people, (scholar.pk for scholar in scholars), strict=True))

    def save_links(self) -> None:
        moved = []
        stale = dict(self.links)
        for place, person in zip(self.places, self.found.people, strict=True):
            scholar = self.scholar_of[person]
            stored = stale.pop(place, None)
            if stored and stored.scholar == scholar:
                continue
            if place.paper == STAFF_LIST:
                StaffMember.objects.filter(pk=place.position).update(scholar=scholar)
            else:
                moved.append(LinkChange(place, scholar))
        # By person, so that each one's papers are counted once.
        moved.sort(key=attrgetter("scholar"))
        gone = [LinkChange(place, None) for place in stale if place.paper != STAFF_LIST]
        in_turns(moved + gone, self.write_links, 50_000)

    def write_links(self, changes: list[LinkChange]) -> None:
        old = {}
        new = []
        for place, scholar in changes:
            if stored := self.links.get(place):
                old[Link(*place, stored.scholar)] = stored.pk
            if scholar:
                new.append(Link(*place, scholar))
        replace_links(old, new)

    def save_ids(self) -> None:
        wanted: dict[SourceId, int] = {}
        for mention, person in zip(self.mentions, self.found.people, strict=True):
            if mention.id and mention.paper != STAFF_LIST:
                wanted.setdefault((mention.source, mention.id), self.scholar_of[person])
        for mention, person in zip(self.mentions, self.found.people, strict=True):
            for source_id in mention.other_ids:
                wanted.setdefault(source_id, self.scholar_of[person])

        stale = [row.pk for key, row in self.ids.items() if wanted.get(key) != row.scholar]
        for pks in batched(stale):
            ScholarId.objects.filter(pk__in=pks).delete()
        added = []
        for (source, local_id), scholar in wanted.items():
            stored = self.ids.get((source, local_id))
            if stored is None or stored.scholar != scholar:
                added.append((source, local_id, scholar))
        insert = partial(insert_rows, ScholarId, ["source", "local_id", "scholar_id"])
        in_turns(added, insert, 200_000)


@transaction.atomic
def redirect(old: int, new: int, *, in_doubt: bool) -> None:
    """A wish to stay out of sight goes with the papers. Without staff's word, it is in doubt."""
    opt_outs.extend(old, new, in_doubt=in_doubt)
    Scholar.objects.filter(Q(pk=old) | Q(merged_into=old)).exclude(pk=new).update(merged_into=new)
