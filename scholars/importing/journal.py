"""Write what an import brings, keeping what it takes to undo the latest one."""

from collections import defaultdict

from scholars.classification.screening import Screening, has_examples
from scholars.database.bulk import as_column, insert_numbered, insert_rows, save_rows
from scholars.duplicates.algorithms.matching import Finding
from scholars.importing.statements import FLAGS, Statement
from scholars.models import Change, Import, Pair, Paper, Repository, SourceRecord
from scholars.records.fields import BLANK_FIELDS, Fields
from scholars.works.handles import add_handles, handles_of
from scholars.works.updating import check_duplicates, regroup

IMPORTED = (
    *BLANK_FIELDS,
    *FLAGS,
    *("corrected", "other_titles", "matched", "withdrawal_overruled", "retraction_overruled"),
)
SURE_COPIES = "sure_copies"  # noted beside the values that a change replaces


class Journal:
    def __init__(self, name: str) -> None:
        self.name = name
        self.entry: Import | None = None
        self.screening = Screening.WAITING.value if has_examples() else Screening.PASSED.value
        # In an empty repository a copy has nothing to inherit, so for as long as only public
        # records are added, the build may compare them all at once, which is quicker.
        self.may_put_off_matching = not SourceRecord.objects.exists()

    def open(self) -> Import:
        """An import that was cut short and is run again stays one import, and is undone as one."""
        last = Import.objects.order_by("pk").last()
        if last and last.name == self.name and not (last.summary or last.undone):
            return last
        Change.objects.all().delete()
        return Import.objects.create(name=self.name)

    def write(self, statements: list[Statement]) -> None:
        """The caller makes this one transaction, so that no one sees a copy before it is folded."""
        if not statements:
            return
        entry = self.entry = self.entry or self.open()
        changed = {statement.pk: statement for statement in statements if statement.pk}
        change_records(changed, entry)
        added = add_records([s for s in statements if not s.pk], entry, self.screening)

        unusual = [
            pk
            for pk, new in added.items()
            if screening_of(new, self.screening) or not is_plainly_public(new)
        ]
        if changed or unusual or not self.may_put_off_matching:
            self.may_put_off_matching = False
            check_duplicates()
            regroup([*changed, *unusual])
        Repository.note_change()

    def close(self, summary: str) -> None:
        if self.entry:
            self.entry.summary = summary
            self.entry.save()


def screening_of(statement: Statement, usual: str) -> str:
    """An outside paper is no deposit, and need not wait."""
    return Screening.PASSED.value if statement.outside else usual


def is_plainly_public(statement: Statement) -> bool:
    return not (statement.withdrawn or statement.retracted or statement.unconfirmed)


def add_records(statements: list[Statement], entry: Import, screening: str) -> dict[int, Statement]:
    """Each starts as a work of its own. Gives them by key."""
    if not statements:
        return {}
    shared = ["source", "local_id", "outside", *BLANK_FIELDS]
    values = [
        [new.source, new.id, new.outside, *map(as_column, (BLANK_FIELDS | new.fields).values())]
        for new in statements
    ]
    rows = (
        [*own, "public", "{}", screening_of(new, screening)]
        for own, new in zip(values, statements, strict=True)
    )
    keys = insert_numbered(Paper, [*shared, "status", "edits", "screening"], rows)
    added = dict(zip(keys, statements, strict=True))

    flags = [flag for flag in FLAGS if flag not in shared]
    columns = [*shared, "id", "paper_id", "created_by_id", "corrected", "other_titles", *flags]
    rows = (
        [*own, pk, pk, entry.pk, "{}", "[]", *(getattr(new, flag) for flag in flags)]
        for own, (pk, new) in zip(values, added.items(), strict=True)
    )
    insert_rows(SourceRecord, columns, rows)
    add_handles((pk, name) for pk, new in added.items() for name in handles_of(new.fields))
    return added


def change_records(statements: dict[int, Statement], entry: Import) -> None:
    records = list(SourceRecord.objects.filter(pk__in=statements))
    noted = dict(Change.objects.filter(record__in=statements).values_list("record", "before"))
    sure = defaultdict(list)
    for pair in Pair.objects.of(list(statements)).filter(finding=Finding.SURE):
        sure[pair.first_id].append(pair.second_id)
        sure[pair.second_id].append(pair.first_id)
    changes = []
    for record in records:
        before = take_statement(record, statements[record.pk], entry)
        before[SURE_COPIES] = sure[record.pk]
        if record.created_by_id != entry.pk:
            # Where an import changes a record twice, the first state counts.
            changes.append(Change(record=record, before=before | noted.get(record.pk, {})))
    Change.objects.bulk_create(
        changes, update_conflicts=True, unique_fields=["record"], update_fields=["before"]
    )
    save_rows(SourceRecord, records, IMPORTED)


def take_statement(record: SourceRecord, statement: Statement, entry: Import) -> Fields:
    """Gives the values that this replaces."""
    values = BLANK_FIELDS | statement.fields | {flag: getattr(statement, flag) for flag in FLAGS}
    changed = {name: value for name, value in values.items() if getattr(record, name) != value}
    if corrections := changed.keys() & BLANK_FIELDS.keys():
        changed["corrected"] = record.corrected | dict.fromkeys(sorted(corrections), entry.pk)
    # Staff overruled what the source said then, and not what it says now.
    if record.withdrawal_overruled and "withdrawn" in changed:
        changed["withdrawal_overruled"] = False
    if record.retraction_overruled and not statement.retracted:
        changed["retraction_overruled"] = False

    before, title = {name: getattr(record, name) for name in changed}, record.title
    for name, value in changed.items():
        setattr(record, name, value)
    record.add_title(title)
    record.matched = False
    return before
