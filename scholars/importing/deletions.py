"""Recognise an item that a repository deleted before it was ever harvested, but that an export of
that repository has brought here."""

from typing import NamedTuple

from django.db.models import Q

from scholars.models import Handle, SourceRecord
from scholars.records.fields import Fields


class OaiId(NamedTuple):
    """Such as "oai:repository.example.edu:123/17"."""

    whole: str
    host: str
    item: str  # its handle, in DSpace, or in EPrints the number that an export has as its id


def exported_items(oai_ids: list[str]) -> dict[str, Fields]:
    """What the export said of each that is here."""
    wanted: dict[str, OaiId] = {}
    for whole in oai_ids:
        if whole.count(":") >= 2:
            _, host, item = whole.lower().split(":", 2)
            wanted[item] = OaiId(whole, host, item)
    if not wanted:
        return {}

    handles = dict(Handle.objects.filter(name__in=wanted).values_list("paper", "name"))
    exported = SourceRecord.objects.filter(outside=False, indexed=False, harvested=False)
    found = {}
    for record in exported.filter(Q(paper__in=handles) | Q(local_id__in=wanted)):
        has_the_handle = record.paper_id in handles
        oai_id = wanted[handles[record.paper_id] if has_the_handle else record.local_id]
        if has_the_handle or f"//{oai_id.host}/" in record.url.lower():
            found[oai_id.whole] = record.described()
    return found
