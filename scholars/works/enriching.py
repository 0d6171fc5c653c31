"""Fill the gaps in a work with what OpenAlex says of its DOI. No one is overruled."""

from collections.abc import Iterable, Mapping, Sequence

from keywords.runtime.batches import batched
from scholars.models import Enrichment, SourceRecord
from scholars.records.fields import Fields
from scholars.records.sameness import titles_alike
from scholars.works.composing import origins

OPENALEX = "openalex:"  # before a work's id, among identifiers


def load_enrichments(dois: Iterable[str]) -> dict[str, Enrichment]:
    found: dict[str, Enrichment] = {}
    for some in batched({doi.lower() for doi in dois if doi}):
        found |= Enrichment.objects.exclude(openalex_id="").in_bulk(some)
    return found


def enrichment_for(
    records: Sequence[SourceRecord], edits: Fields, by_doi: Mapping[str, Enrichment]
) -> Enrichment | None:
    """The titles must agree too: DOIs get mistyped, and chapters carry their book's."""
    if not by_doi:
        return None
    origin = origins(records).get("doi")
    found = by_doi.get(edits.get("doi", origin.doi if origin else "").lower())
    titles = filter(None, [edits.get("title"), *(record.title for record in records)])
    return found if found and any(titles_alike(title, found.title) for title in titles) else None


def is_emptied(name: str, records: Sequence[SourceRecord], edits: Fields) -> bool:
    """Whether staff or the repository have taken this field away, so that it is no gap."""
    if name in edits:
        return not edits[name]
    return any(r.is_own and name in r.corrected and not getattr(r, name) for r in records)


def with_gaps_filled(
    fields: Fields, enrichment: Enrichment | None, records: Sequence[SourceRecord], edits: Fields
) -> Fields:
    if enrichment is None:
        return fields
    offered = {
        "abstract": enrichment.abstract,
        "references": [{"identifiers": [OPENALEX + cited]} for cited in enrichment.references],
    }
    added: Fields = {
        name: value
        for name, value in offered.items()
        if not (fields[name] or is_emptied(name, records, edits))
    }
    identifiers = [*fields["identifiers"], OPENALEX + enrichment.openalex_id]
    return fields | added | {"identifiers": list(dict.fromkeys(identifiers))}


def open_access_url(
    enrichment: Enrichment | None, records: Sequence[SourceRecord], edits: Fields
) -> str:
    """A link that staff have set is the only one, and one that was taken away stays away."""
    if enrichment is None or "url" in edits or is_emptied("url", records, edits):
        return ""
    return enrichment.open_access_url
