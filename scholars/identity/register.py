"""Store who is who, so that each person keeps the row, and so the address, that they had."""

from collections import Counter, defaultdict
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from keywords.batches import batched
from scholars.bulk import in_turns, insert_rows
from scholars.identity.counts import recount_papers
from scholars.identity.mentions import STAFF_LIST, Mention, Resolution
from scholars.identity.names import fold, full_name, name_key
from scholars.models import Authorship, Doubt, Scholar, ScholarId, StaffMember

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


class Register:
    def __init__(
        self, places: list[Place], mentions: list[Mention], found: Resolution, links: Links
    ) -> None:
        self.places, self.mentions, self.found, self.links = places, mentions, found, links
        by_person = defaultdict(list)
        for mention, person in zip(mentions, found.people, strict=True):
            by_person[person].append(mention)
        has_list = any(place.paper == STAFF_LIST for place in places[:1])
        self.facts = {person: facts_of(own, has_list) for person, own in by_person.items()}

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

    def save(self, *, keep_doubts: bool) -> None:
        """In steps that each leave the site whole. If it is cut short, it is all done again."""
        self.save_scholars()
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
            redirect(pk, heirs[pk])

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
        removed = [self.links[place] for place, _ in changes if place in self.links]
        added = [(*place, scholar) for place, scholar in changes if scholar]
        for batch in batched(removed):
            Authorship.objects.filter(pk__in=[pk for _, pk in batch]).delete()
        insert_rows(Authorship, ["paper_id", "advisor", "position", "scholar_id"], added)
        recount_papers({row[-1] for row in added} | {scholar for scholar, _ in removed})

    def save_ids(self) -> None:
        wanted: dict[tuple[str, str], int] = {}
        for mention, person in zip(self.mentions, self.found.people, strict=True):
            if mention.id and mention.paper != STAFF_LIST:
                wanted.setdefault((mention.source, mention.id), self.keys[person])
        stale = [pk for key, (scholar, pk) in self.ids.items() if wanted.get(key) != scholar]
        for pks in batched(stale):
            ScholarId.objects.filter(pk__in=pks).delete()
        added = [(*key, pk) for key, pk in wanted.items() if self.ids.get(key, [0])[0] != pk]
        in_turns(
            added, partial(insert_rows, ScholarId, ["source", "local_id", "scholar_id"]), 200_000
        )


@transaction.atomic
def redirect(old: int, new: int) -> None:
    """A wish to stay out of sight goes with the papers."""
    if Scholar.objects.filter(pk=old, opted_out=True).exists():
        Scholar.objects.filter(pk=new).update(opted_out=True)
    Scholar.objects.filter(Q(pk=old) | Q(merged_into=old)).exclude(pk=new).update(merged_into=new)


def facts_of(mentions: list[Mention], has_staff_list: bool) -> Facts:
    """The name is the staff list's, or the commonest of the fullest. Hidden papers tell nothing."""
    first, listed = mentions[0], mentions[0].paper == STAFF_LIST
    public = [mention for mention in mentions if mention.counts] or mentions
    names = Counter((m.spelling.readings[0].is_full, full_name(m.given, m.family)) for m in public)
    _, name = max(names, key=lambda n: (listed or n[0], listed or names[n], listed or len(n[1])))
    name = name or "Unnamed"
    return Facts(
        name=name,
        folded_name=fold(name),
        name_key=name_key(name),
        orcid=next((mention.orcid for mention in public if mention.orcid), ""),
        organisation=first.organisation and not listed,
        ours=listed or not has_staff_list,
        department=first.affiliation if listed else "",
    )
