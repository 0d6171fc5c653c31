"""Decide who each author is: by the source's id, then by ORCID, then by name."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce

from keywords.batches import batched
from scholars.bulk import insert_rows
from scholars.identity.names import fold, name_key
from scholars.models import Authorship, Paper, Scholar, ScholarId
from scholars.records import Person, Record

MAX_NAMESAKES = 200  # compared for one author, so that "Anonymous" cannot slow an import


@dataclass(eq=False, slots=True)
class Entry:
    """What is known of one person. New people have no pk until the directory is saved."""

    pk: int | None
    name: str
    orcid: str = ""
    ids: dict[str, str] = field(default_factory=dict)  # by source

    def could_be(self, person: Person, source: str) -> bool:
        if person.id and source in self.ids:
            return False
        return not (person.orcid and self.orcid and person.orcid != self.orcid)

    def as_scholar(self) -> Scholar:
        return Scholar(self.pk, self.name, fold(self.name), name_key(self.name), self.orcid)


class Directory:
    """Everyone in the repository, in memory for the length of one import."""

    def __init__(self) -> None:
        self.by_id: dict[tuple[str, str], Entry] = {}
        self.by_orcid: dict[str, list[Entry]] = defaultdict(list)
        self.by_name: dict[str, list[Entry]] = defaultdict(list)
        self.unsaved: dict[Entry, None] = {}
        self.unsaved_ids: list[tuple[Entry, str]] = []

        entries = {}
        people = Scholar.objects.order_by("pk").values_list("pk", "name", "name_key", "orcid")
        for pk, name, key, orcid in people:
            entries[pk] = Entry(pk, name, orcid)
            self.by_name[key].append(entries[pk])
            if orcid:
                self.by_orcid[orcid].append(entries[pk])
        for pk, source, local_id in ScholarId.objects.values_list("scholar", "source", "local_id"):
            entries[pk].ids[source] = local_id
            self.by_id[source, local_id] = entries[pk]

    def byline(self, record: Record, *, corrected: bool) -> list[Entry]:
        """The record's authors. A corrected record also corrects their names."""
        found: list[Entry] = []
        taken: set[Entry] = set()
        on_show = record.status != "hidden" and not record.outside
        for person in record.authors:
            entry = self.by_id.get((record.source, person.id)) or self.match(
                person, record.source, taken
            )
            self.learn(entry, person, record.source)
            fuller = len(person.name) > len(entry.name) and (person.id or person.orcid)
            if person.family and on_show and (corrected or fuller):
                self.rename(entry, person.name)
            found.append(entry)
            taken.add(entry)
        return found

    def match(self, person: Person, source: str, taken: set[Entry]) -> Entry:
        for entry in self.by_orcid.get(person.orcid, ()):
            if entry.could_be(person, source):
                return entry
        namesakes = self.by_name[name_key(person.name)]
        latest = namesakes[-MAX_NAMESAKES:]
        possible = [e for e in latest if e not in taken and e.could_be(person, source)]
        if len(possible) > 1:
            # The name is no help. Another source may use the same id, or one may have no id.
            possible = [e for e in possible if person.id in e.ids.values()] or [
                e for e in possible if not (e.ids or e.orcid or person.id or person.orcid)
            ]
        if possible:
            return possible[0]
        entry = Entry(None, person.name)
        namesakes.append(entry)
        self.unsaved[entry] = None
        return entry

    def learn(self, entry: Entry, person: Person, source: str) -> None:
        if person.id and source not in entry.ids:
            entry.ids[source] = person.id
            self.by_id[source, person.id] = entry
            self.unsaved_ids.append((entry, source))
        if person.orcid and not entry.orcid:
            entry.orcid = person.orcid
            self.by_orcid[person.orcid].append(entry)
            self.unsaved[entry] = None

    def rename(self, entry: Entry, name: str) -> None:
        if name != entry.name:
            self.by_name[name_key(entry.name)].remove(entry)
            self.by_name[name_key(name)].append(entry)
            entry.name = name
            self.unsaved[entry] = None

    def save(self) -> None:
        scholars = {entry: entry.as_scholar() for entry in self.unsaved}
        Scholar.objects.bulk_create(
            scholars.values(),
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["name", "folded_name", "name_key", "orcid"],
        )
        for entry, scholar in scholars.items():
            entry.pk = scholar.pk
        ids = [(entry.pk, source, entry.ids[source]) for entry, source in self.unsaved_ids]
        insert_rows(ScholarId, ["scholar_id", "source", "local_id"], ids)
        self.unsaved.clear()
        self.unsaved_ids.clear()


def recount_papers(scholar_pks: Iterable[int]) -> None:
    counts = (
        Authorship.objects.filter(scholar=OuterRef("pk"), paper__outside=False)
        .exclude(paper__status=Paper.Status.HIDDEN)
        .values("scholar")
        .annotate(count=Count("paper", distinct=True))
        .values("count")
    )
    for pks in batched(scholar_pks):
        Scholar.objects.filter(pk__in=pks).update(paper_count=Coalesce(Subquery(counts), 0))
