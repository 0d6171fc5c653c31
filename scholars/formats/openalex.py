"""OpenAlex works."""

from functools import partial
from typing import Any

from scholars.formats.drafts import finish, gather, prefixed, table
from scholars.formats.json_paths import objects_at, text_at, texts_at
from scholars.formats.people import PersonFields, person
from scholars.records import Item, Record, Rejection, clean_text
from scholars.records.model import MAX_LINE

FIELDS = table(
    title="title display_name",
    abstract="abstract",
    type="type",
    year="publication_year",
    date="publication_date",
    venue="primary_location.source.display_name host_venue.display_name",
    volume="biblio.volume",
    issue="biblio.issue",
    first_page="biblio.first_page",
    last_page="biblio.last_page",
    language="language",
    doi="doi",
    url="primary_location.landing_page_url",
    keywords="keywords.display_name keywords.keyword",
    subjects="topics.display_name mesh.descriptor_name",
    status="status",
    is_retracted="is_retracted",
)
OPEN_ACCESS = (
    "best_oa_location.landing_page_url",
    "open_access.oa_url",
    "best_oa_location.pdf_url",
)
PLACEHOLDER_AUTHORS = {"A9999999999", "A5317838346"}  # the unknown and the deleted author


def item_of(work: dict[str, Any], line: int = 0) -> Item:
    draft = gather(FIELDS, partial(texts_at, work))
    draft["id"] = short_ids(work, "id")
    draft["indexed"] = [True]
    draft["references"] = [
        {"id": cited, "identifiers": prefixed("openalex", [cited])}
        for cited in dict.fromkeys(short_ids(work, "referenced_works"))
    ]
    pmids = short_ids(work, "ids.pmid")
    draft["identifiers"] = prefixed("openalex", draft["id"]) + prefixed("pmid", pmids)
    draft["authors"] = [author_of(entry) for entry in objects_at(work, "authorships")]
    for index in objects_at(work, "abstract_inverted_index"):
        draft["abstract"] = [abstract_of(index)]
    item = finish(draft, line)
    if isinstance(item, Rejection) and draft["id"]:
        return item._replace(id=draft["id"][0])
    if isinstance(item, Record):
        item.url = open_access_link(work) or item.url
    return item


def open_access_link(work: dict[str, Any]) -> str:
    links = (clean_text(text_at(work, path)) for path in OPEN_ACCESS)
    usable = (link for link in links if link.startswith(("http://", "https://")))
    return next((link for link in usable if len(link) <= MAX_LINE), "")


def short_ids(data: dict[str, Any], path: str) -> list[str]:
    return [address.rpartition("/")[2] for address in texts_at(data, path)]


def author_of(entry: dict[str, Any]) -> PersonFields:
    ids = [one for one in short_ids(entry, "author.id") if one not in PLACEHOLDER_AUTHORS]
    return person(
        text_at(entry, "author.display_name") or text_at(entry, "raw_author_name"),
        id=ids[0] if ids else "",
        orcid=text_at(entry, "author.orcid"),
        affiliations=texts_at(entry, "raw_affiliation_strings")
        or texts_at(entry, "institutions.display_name"),
    )


def abstract_of(index: dict[str, Any]) -> str:
    words = {
        place: word
        for word, places in index.items()
        if type(places) is list and len(word) < 1000  # one long word could fill every place
        for place in places[:10_000]
        if type(place) is int
    }
    return " ".join([words[place] for place in sorted(words)[:200_000]])
