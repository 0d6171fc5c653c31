"""The list of the university's own researchers."""

from collections import Counter
from pathlib import Path

from scholars.formats.errors import UnreadableFile
from scholars.formats.staff_list import read_staff_list
from scholars.models import Repository, StaffMember
from scholars.records import Rejection, StaffEntry
from scholars.records.name_keys import full_name, name_key
from scholars.works.editing import changing_records

MAX_STAFF = 200_000


def import_staff_list(path: Path) -> tuple[int, list[Rejection]]:
    """Replace the list, and give its new length. A file that cannot be read changes nothing."""
    entries, rejections = [], []
    for item in read_staff_list(path):
        if isinstance(item, Rejection):
            rejections.append(item)
        else:
            entries.append(item)
        if len(entries) + len(rejections) > MAX_STAFF:
            raise UnreadableFile(f"it has more than the limit of {MAX_STAFF:,} rows")
    if not entries:
        raise UnreadableFile("it names no one")
    return replace_staff(entries), rejections


def replace_staff(entries: list[StaffEntry]) -> int:
    """Someone with two posts has two rows, and is kept once. Those who stay keep their person."""
    with changing_records():
        stored = list(StaffMember.objects.values_list(*StaffEntry._fields, "scholar"))
        known = [(key, row[-1]) for row in stored for key in keys(StaffEntry(*row[:-1]))]
        uses = Counter(key for key, _ in known)
        scholars = {key: scholar for key, scholar in known if uses[key] == 1}
        members, seen = [], set()
        for entry in entries:
            if (identity := keys(entry)[0] if entry.orcid or entry.email else entry) not in seen:
                seen.add(identity)
                scholar = next((scholars[key] for key in keys(entry) if key in scholars), None)
                members.append(StaffMember(**entry._asdict(), scholar_id=scholar))
        StaffMember.objects.all().delete()
        StaffMember.objects.bulk_create(members)
        Repository.invalidate_identities()
    return len(members)


def keys(entry: StaffEntry) -> list[str]:
    """What tells a member from the others, the surest first. An office's address may be shared."""
    name = name_key(full_name(entry.given, entry.family))
    return [
        key for key in (entry.orcid, entry.email and f"{name} {entry.email.lower()}", name) if key
    ]
