"""CSL-JSON, and Crossref's works, which extend it."""

from functools import partial
from typing import Any

from scholars.formats.drafts import Draft, gather, table
from scholars.formats.json_paths import objects_at, text_at, texts_at, values_at
from scholars.formats.people import PersonFields, person, split_byline
from scholars.formats.references import crossref

FIELDS = table(
    id="id DOI",
    type="type",
    title="title",
    subtitle="subtitle",
    abstract="abstract",
    keyword_lists="keyword keywords",
    subjects="subject categories",
    year="year",
    venue="container-title event-title event.name",
    volume="volume",
    issue="issue",
    pages="page article-number",
    language="language",
    doi="DOI doi",
    url="URL url",
    status="status",
)
DATES = ("issued", "published", "published-print", "published-online", "posted", "approved")
UPDATES = {"retraction", "withdrawal", "removal"}
CROSSREF_KEYS = {"indexed", "deposited", "member", "is-referenced-by-count"}


def read(work: dict[str, Any]) -> Draft:
    draft = gather(FIELDS, partial(texts_at, work))
    draft["date"] = [date_of(date) for key in DATES if key in work for date in values_at(work, key)]
    draft["authors"] = [named(author) for author in objects_at(work, "author")]
    if not draft["authors"]:
        for byline in texts_at(work, "author"):
            draft["authors"] += split_byline(byline)
    draft["references"] = [crossref.parts_of(one) for one in objects_at(work, "reference")]
    # Crossref alone lists its titles, which shows even where few fields were selected.
    draft["indexed"] = [not CROSSREF_KEYS.isdisjoint(work) or type(work.get("title")) is list]
    updates = UPDATES.intersection(texts_at(work, "updated-by.type"))
    if updates == {"retraction"}:
        draft["is_retracted"] = ["yes"]
    elif updates:
        draft["is_hidden"] = ["yes"]
    return draft


def date_of(date: Any) -> str:
    if not isinstance(date, dict):
        return str(date)
    parts = values_at(date, "date-parts")
    numbers = parts[0] if parts and type(parts[0]) is list else parts
    written = "-".join(str(number) for number in numbers[:3] if number)
    return written or text_at(date, "raw") or text_at(date, "literal")


def named(author: dict[str, Any]) -> PersonFields:
    family = text_at(author, "family")
    for key in ("non-dropping-particle", "dropping-particle"):
        if key in author:
            family = f"{text_at(author, key)} {family}"
    given = text_at(author, "given")
    return person(
        "" if family else text_at(author, "literal") or text_at(author, "name"),
        given=given,
        family=family,
        orcid=text_at(author, "ORCID"),
        affiliations=texts_at(author, "affiliation.name") if author.get("affiliation") else None,
        organisation="name" in author and "sequence" in author,  # Crossref's way to say so
    )
