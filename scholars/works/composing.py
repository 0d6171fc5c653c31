"""What a work's page says: field by field, the best that staff and its records have to give."""

from collections.abc import Sequence

from scholars.models import SourceRecord
from scholars.records.bylines import SourceId, align, enriched, ids_of, qualified, with_ids
from scholars.records.dates import year_in
from scholars.records.fields import BLANK_FIELDS, BYLINES, Fields

DETAILS = ("year", "venue", "volume", "pages", "doi", "url")
# Identifiers are gathered from all records, and references mean something only in their own source.
CHOSEN = [name for name in BLANK_FIELDS if name not in ("identifiers", "references")]


def distance(record: SourceRecord) -> tuple[bool, bool]:
    """The university's own word comes first, then an index's, then an outside source's."""
    return record.outside, record.indexed


def precedence(record: SourceRecord, name: str) -> tuple[object, ...]:
    """The lowest speaks for this field.

    A correction outranks a copy that came later, since that copy may be an old export. A harvest
    outranks a file, since it keeps up with the repository.
    """
    details = sum(bool(getattr(record, detail)) for detail in DETAILS)
    return (
        distance(record),
        -record.corrected.get(name, 0),
        not record.harvested,
        -record.created_by_id,
        not record.abstract,
        -details,
        -len(record.authors),
        record.pk,
    )


def speaks_of(record: SourceRecord, name: str) -> bool:
    """A field that the repository has emptied is no gap for a copy to fill."""
    return bool(getattr(record, name)) or (record.is_own and name in record.corrected)


def origins(records: Sequence[SourceRecord]) -> dict[str, SourceRecord]:
    """The record from which each field is taken, where any speaks of it."""
    found: dict[str, SourceRecord] = {}
    for name in CHOSEN:
        speaking = [record for record in records if speaks_of(record, name)]
        speaking.sort(key=lambda record: precedence(record, name))
        if name == "date" and "year" in found:
            speaking = [record for record in speaking if dates_the_same(record, found["year"])]
        if speaking:
            found[name] = longest_byline(speaking, name) if name in BYLINES else speaking[0]
    return found


def dates_the_same(record: SourceRecord, other: SourceRecord) -> bool:
    return record is other or record.year == other.year


def longest_byline(records: list[SourceRecord], role: str) -> SourceRecord:
    """The first, unless it is a file that only cut short what an equal record lists in full."""
    best = records[0]
    if best.harvested or role in best.corrected:
        return best
    for other in records[1:]:
        people, others = getattr(best, role), getattr(other, role)
        is_longer = distance(other) == distance(best) and len(others) > len(people)
        if is_longer and len(align(people, others)) == len(people):
            best = other
    return best


def compose(records: Sequence[SourceRecord], lead: SourceRecord, edits: Fields) -> Fields:
    """Every field, blank or not. `lead` is the record whose id the work goes by."""
    taken = origins(records)
    fields = BLANK_FIELDS | {name: getattr(record, name) for name, record in taken.items()}
    fields["references"] = lead.references
    fields["identifiers"] = list(dict.fromkeys(i for record in records for i in record.identifiers))
    fields |= {name: value for name, value in edits.items() if name in BLANK_FIELDS}
    if "year" in edits and "date" not in edits and year_in(fields["date"]) != fields["year"]:
        fields["date"] = ""

    for role in BYLINES:
        if role in edits:
            fields[role] = with_all_details(edits[role], records, role, keep_names=True)
        elif role in taken and len(records) > 1:
            people = qualified(fields[role], taken[role].source)
            fields[role] = with_all_details(people, records, role, keep_names=False)
    return fields


def with_all_details(
    people: list[Fields], records: Sequence[SourceRecord], role: str, *, keep_names: bool
) -> list[Fields]:
    for record in sorted(records, key=lambda record: precedence(record, role)):
        others = qualified(getattr(record, role), record.source)
        people = enriched(people, others, keep_names=keep_names)
    # A person's first id decides who they are, so a later copy must not put its own first.
    sources = [record.source for record in sorted(records, key=lambda r: (distance(r), r.pk))]
    return [with_ids(person, in_order(ids_of(person, ""), sources)) for person in people]


def in_order(ids: list[SourceId], sources: list[str]) -> list[SourceId]:
    """An edit may hold the id of a source whose record has gone. That comes last."""
    places = {source: place for place, source in enumerate(dict.fromkeys(sources))}
    return sorted(ids, key=lambda source_id: places.get(source_id[0], len(places)))
