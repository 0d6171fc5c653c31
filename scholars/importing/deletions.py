"""Recognise an item that a repository deleted before it was ever harvested, but that an export of
that repository has brought here."""

from django.db.models import Q

from scholars.models import Handle, SourceRecord
from scholars.records.fields import Fields


def exported_items(oai_ids: list[str]) -> dict[str, Fields]:
    """What the export said of each. An OAI identifier ends in the item's handle, as DSpace's do, or
    in the number that the export has as its id, as EPrints' do."""
    parts = {oai_id: oai_id.lower().split(":", 2) for oai_id in oai_ids}
    wanted = {own[2]: (oai_id, own[1]) for oai_id, own in parts.items() if len(own) == 3}
    if not wanted:
        return {}
    by_handle = dict(Handle.objects.filter(name__in=wanted).values_list("paper", "name"))
    exported = SourceRecord.objects.filter(outside=False, indexed=False, harvested=False)
    found = {}
    for record in exported.filter(Q(paper__in=by_handle) | Q(local_id__in=wanted)):
        if record.paper_id in by_handle:
            found[wanted[by_handle[record.paper_id]][0]] = record.described()
            continue
        oai_id, host = wanted[record.local_id]
        if f"//{host}/" in record.url.lower():
            found[oai_id] = record.described()
    return found
