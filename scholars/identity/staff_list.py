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
        scholars = scholars_by_key()
        members = []
        seen = set()
        for entry in entries:
            own_keys = keys(entry)
            # A name alone does not show that two different rows are one person.
            identity = own_keys[0] if entry.orcid or entry.email else entry
            if identity in seen:
                continue
            seen.add(identity)
            scholar = next((scholars[key] for key in own_keys if key in scholars), None)
            members.append(StaffMember(**entry._asdict(), scholar_id=scholar))
        StaffMember.objects.all().delete()
        StaffMember.objects.bulk_create(members)
        Repository.invalidate_identities()
    return len(members)


def scholars_by_key() -> dict[str, int | None]:
    """Each stored member's scholar, under those of their keys that no other member has."""
    known = []
    for scholar, *columns in StaffMember.objects.values_list("scholar", *StaffEntry._fields):
        known += [(key, scholar) for key in keys(StaffEntry(*columns))]
    uses = Counter(key for key, _ in known)
    return {key: scholar for key, scholar in known if uses[key] == 1}


def keys(entry: StaffEntry) -> list[str]:
    """What tells a member from the others, the surest first. An office's address may be shared."""
    name = name_key(full_name(entry.given, entry.family))
    name_and_email = f"{name} {entry.email.lower()}" if entry.email else ""
    return [key for key in (entry.orcid, name_and_email, name) if key]
