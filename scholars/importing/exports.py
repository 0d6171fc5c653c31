"""What `export papers` says of a record, and how such a line is read when it comes back.

An export gives a work as its page shows it: with staff's edits and decisions, and with what its
copies add. None of that is the word of the record on whose line it stands.
"""

from scholars.importing.placement import RecordsById
from scholars.models import Paper, SourceRecord
from scholars.records import Item, Record
from scholars.records.bylines import as_in_source
from scholars.records.fields import BLANK_FIELDS, BYLINES, Fields
from scholars.works.work import WAITS, WITHDRAWALS


def leads(record: SourceRecord, paper: Paper) -> bool:
    return (record.source, record.local_id) == (paper.source, paper.local_id)


def exported_fields(record: SourceRecord, paper: Paper) -> Fields:
    if not leads(record, paper):
        return record.described()
    fields = paper.described()
    for role in fields.keys() & set(BYLINES):
        fields[role] = [as_in_source(person, paper.source) for person in fields[role]]
    return fields


def exported_standing(record: SourceRecord, paper: Paper) -> Fields:
    is_private = record.is_withdrawn or (record.unconfirmed and not leads(record, paper))
    found: Fields = {"status": Paper.Status.HIDDEN.value if is_private else paper.status}
    # Imported again, a paper that only waits for a decision must not become a withdrawn one.
    is_withdrawn = record.is_withdrawn or paper.hidden_because in WITHDRAWALS
    if (record.unconfirmed or paper.hidden_because in WAITS) and not is_withdrawn:
        found["unconfirmed"] = True
    if paper.screening:
        found["screening"] = paper.screening
    if record.indexed:
        found["indexed"] = True
    return found | {"outside": record.outside}


def without_echoes(batch: list[Item], known_records: RecordsById, source: str) -> list[Item]:
    """In an export's lines, only what differs from this site's own export is a correction.

    `source` is the one that the admin named, if any.
    """
    pks = {}
    for number, item in enumerate(batch):
        if isinstance(item, Record) and item.exported:
            known = known_records.by_id[item.id].get(source or item.source)
            if known and known.pk:
                pks[number] = known.pk
    if not pks:
        return batch
    stored = SourceRecord.objects.select_related("paper").in_bulk(pks.values())
    return [
        as_corrected(item, stored[pks[number]])
        if isinstance(item, Record) and number in pks
        else item
        for number, item in enumerate(batch)
    ]


def as_corrected(line: Record, stored: SourceRecord) -> Record:
    """The line, with the stored record's own value for each that it only echoes."""
    given, shown = line.as_json(), exported_fields(stored, stored.paper)
    echoed = {name for name in BLANK_FIELDS if given.get(name) == shown.get(name)}
    fields = {name: value for name, value in given.items() if name not in echoed}
    fields |= {name: value for name, value in stored.described().items() if name in echoed}
    is_news = line.status != exported_standing(stored, stored.paper)["status"]
    fields["status"] = line.status if is_news and "status" in line.model_fields_set else None
    unwritten = {name: getattr(line, name) for name in ("line", "indexed", "unconfirmed")}
    blank = (line.blank or frozenset()) - echoed
    return Record.model_validate({**fields, **unwritten, "blank": blank})
