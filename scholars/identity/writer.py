"""Store who is who, so that each person keeps the row, and so the address, that they had."""

from collections import Counter, defaultdict
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q

from keywords.runtime.batches import batched
from keywords.text.normalising import normalise
from scholars.authorship import opt_outs
from scholars.authorship.links import Link, replace_links
from scholars.database.bulk import in_turns, insert_rows
from scholars.identity.algorithms.mentions import STAFF_LIST, Mention, Resolution
from scholars.models import Authorship, Doubt, Scholar, ScholarId, StaffMember
from scholars.records.name_keys import full_name, name_key

MAX_DOUBTS = 10_000


class Place(NamedTuple):
    """Where a mention stands. In the staff list, `position` is the member's key."""

    paper: int
    advisor: bool
    position: int


class Facts(NamedTuple):
    name: str
    folded_name: str
    name_key: str
    orcid: str
    organisation: bool
    ours: bool
    department: str


Links = dict[tuple[int, bool, int], tuple[int, int]]  # a place's scholar, and the key of its row


def stored_links() -> Links:
    rows = Authorship.objects.values_list(*Place._fields, "scholar", "pk")
    links = {row[:3]: row[3:] for row in rows.iterator()}
    listed = StaffMember.objects.exclude(scholar=None).values_list("pk", "scholar")
    links.update({(STAFF_LIST, False, pk): (scholar, pk) for pk, scholar in listed})
    return links


class IdentityWriter:
    def __init__(
        self, places: list[Place], mentions: list[Mention], found: Resolution, links: Links
    ) -> None:
        self.places, self.mentions, self.found, self.links = places, mentions, found, links
        self.by_person = defaultdict(list)
        for mention, person in zip(mentions, found.people, strict=True):
            self.by_person[person].append(mention)
        has_list = any(place.paper == STAFF_LIST for place in places[:1])
        self.facts = {person: facts_of(own, has_list) for person, own in self.by_person.items()}

        self.stored = {
            pk: Facts(*rest) for pk, *rest in Scholar.objects.values_list("pk", *Facts._fields)
        }
        ids = ScholarId.objects.values_list("source", "local_id", "scholar", "pk")
        self.ids = {row[:2]: row[2:] for row in ids}
        self.overlap = Counter(
            (self.links[place][0], person)
            for place, person in zip(places, found.people, strict=True)
            if place in self.links
        )
        self.keys = self.recognise()
        self.keep_names()

    def recognise(self) -> dict[int, int]:
        """The stored scholar of each person who has one."""
        people = list(zip(self.mentions, self.found.people, strict=True))
        claims = [(mention.pin, person) for mention, person in people if mention.pin]
        claims += [pair for pair, _ in sorted(self.overlap.items(), key=lambda i: (-i[1], i[0]))]
        claims += [
            (self.ids[m.source, m.id][0], p) for m, p in people if (m.source, m.id) in self.ids
        ]
        # Someone whose every paper was removed or renamed, and who has come back.
        idle = Scholar.objects.filter(merged_into=None, authorships=None).values_list(
            "pk", flat=True
        )
        by_name = {(self.stored[pk].name_key, self.stored[pk].orcid): pk for pk in idle}
        claims += [(by_name.get((f.name_key, f.orcid), 0), p) for p, f in self.facts.items()]

        keys, taken = {}, {0}
        for pk, person in claims:
            if person not in keys and pk not in taken:
                keys[person] = pk
                taken.add(pk)
        return keys

    def keep_names(self) -> None:
        """A name that staff chose stands. So does that of someone whom they merged or split, for
        as long as a byline has it and the staff list gives no other."""
        chosen = dict(Scholar.objects.exclude(chosen_name="").values_list("pk", "chosen_name"))
        decided = {mention.pin for mention in self.mentions}
        for person, pk in self.keys.items():
            name, own = chosen.get(pk), self.by_person[person]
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
        columns, current = ["first_id", "second_id", "chance"], set(self.keys.values())
        doubts = list(Doubt.objects.values_list(*columns)) if keep_stored else []
        doubts += [(self.keys[one], self.keys[other], c) for one, other, c in self.found.doubts]
        latest = {frozenset(doubt[:2]): doubt for doubt in doubts if current.issuperset(doubt[:2])}
        Doubt.objects.all().delete()
        insert_rows(Doubt, columns, sorted(latest.values(), key=lambda d: -d[2])[:MAX_DOUBTS])

    def save_scholars(self) -> None:
        redirected = set(Scholar.objects.exclude(merged_into=None).values_list("pk", flat=True))
        outdated = [
            person
            for person, facts in self.facts.items()
            if self.stored.get(self.keys.get(person, 0)) != facts or self.keys[person] in redirected
        ]
        in_turns(outdated, self.write_scholars, 20_000)

        current = set(self.keys.values())
        heirs = {pk: self.keys[p] for (pk, p), _ in reversed(self.overlap.most_common())}
        for pk in heirs.keys() - current:
            redirect(pk, heirs[pk], in_doubt=True)

    @transaction.atomic
    def extend_opt_outs(self) -> None:
        """To whoever takes over a paper from someone who opted out, and to new namesakes. This
        comes before the links, which would give them a page."""
        opted_out = set(Scholar.objects.filter(opted_out=True).values_list("pk", flat=True))
        if not opted_out:
            return
        for before, person in self.overlap:
            if before in opted_out and self.keys[person] != before:
                opt_outs.extend(before, self.keys[person], in_doubt=True)

        namesakes, papers = opt_outs.Namesakes(), defaultdict(set)
        for person, pk in self.keys.items():
            for mention in self.by_person[person] if pk in opted_out else ():
                namesakes.add(pk, mention.spelling)
                papers[pk].add(mention.paper)
        for person in self.newcomers():
            own, orcid = self.by_person[person], self.facts[person].orcid
            for pk in sorted({pk for m in own for pk in namesakes.of(m.spelling, orcid)}):
                if papers[pk].isdisjoint(mention.paper for mention in own):
                    opt_outs.extend(pk, self.keys[person], in_doubt=True)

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
            (Scholar(pk=self.keys.get(one), **self.facts[one]._asdict()) for one in people),
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=[*Facts._fields, "merged_into"],
        )
        self.keys.update(zip(people, (scholar.pk for scholar in scholars), strict=True))

    def save_links(self) -> None:
        changes: list[tuple[tuple[int, bool, int], int | None]] = []
        stale = dict(self.links)
        for place, person in zip(self.places, self.found.people, strict=True):
            scholar = self.keys[person]
            if stale.pop(place, [0])[0] == scholar:
                continue
            if place.paper == STAFF_LIST:
                StaffMember.objects.filter(pk=place.position).update(scholar=scholar)
            else:
                changes.append((place, scholar))
        # By person, so that each one's papers are counted once.
        changes.sort(key=lambda change: change[1] or 0)
        changes += [(place, None) for place in stale if place[0] != STAFF_LIST]
        in_turns(changes, self.write_links, 50_000)

    def write_links(self, changes: list[tuple[tuple[int, bool, int], int | None]]) -> None:
        stored = ((place, *self.links[place]) for place, _ in changes if place in self.links)
        old = {Link(*place, scholar): pk for place, scholar, pk in stored}
        replace_links(old, (Link(*place, scholar) for place, scholar in changes if scholar))

    def save_ids(self) -> None:
        wanted: dict[tuple[str, str], int] = {}
        for mention, person in zip(self.mentions, self.found.people, strict=True):
            if mention.id and mention.paper != STAFF_LIST:
                wanted.setdefault((mention.source, mention.id), self.keys[person])
        for mention, person in zip(self.mentions, self.found.people, strict=True):
            for source_id in mention.other_ids:
                wanted.setdefault(source_id, self.keys[person])
        stale = [pk for key, (scholar, pk) in self.ids.items() if wanted.get(key) != scholar]
        for pks in batched(stale):
            ScholarId.objects.filter(pk__in=pks).delete()
        added = [(*key, pk) for key, pk in wanted.items() if self.ids.get(key, [0])[0] != pk]
        in_turns(
            added, partial(insert_rows, ScholarId, ["source", "local_id", "scholar_id"]), 200_000
        )


@transaction.atomic
def redirect(old: int, new: int, *, in_doubt: bool) -> None:
    """A wish to stay out of sight goes with the papers. Without staff's word, it is in doubt."""
    opt_outs.extend(old, new, in_doubt=in_doubt)
    Scholar.objects.filter(Q(pk=old) | Q(merged_into=old)).exclude(pk=new).update(merged_into=new)


def name_columns(name: str) -> dict[str, Any]:
    return {"name": name, "folded_name": normalise(name), "name_key": name_key(name)}


def facts_of(mentions: list[Mention], has_staff_list: bool) -> Facts:
    """The name is the staff list's, or the commonest of the fullest. Hidden papers tell nothing."""
    first, listed = mentions[0], mentions[0].paper == STAFF_LIST
    public = [mention for mention in mentions if mention.counts] or mentions
    names = Counter((m.spelling.readings[0].is_full, full_name(m.given, m.family)) for m in public)
    _, name = max(names, key=lambda n: (listed or n[0], listed or names[n], listed or len(n[1])))
    return Facts(
        **name_columns(name or "Unnamed"),
        orcid=next((mention.orcid for mention in public if mention.orcid), ""),
        organisation=first.organisation and not listed,
        ours=listed or not has_staff_list,
        department=first.affiliation if listed else "",
    )
