"""arXiv: its OAI-PMH formats, its Atom API and its JSON Lines snapshot."""

import re
from functools import partial
from typing import Any

from scholars.formats.drafts import Draft, gather, prefixed, table
from scholars.formats.errors import UnreadableFile
from scholars.formats.json_paths import texts_at, values_at
from scholars.formats.latex import from_latex
from scholars.formats.people import person, split_byline
from scholars.formats.xml_paths import Element, Paths

FIELDS = table(
    id="id",
    title="title",
    abstract="abstract summary",
    date="created published versions.created version/date",
    venue="journal-ref journal_ref",
    doi="doi",
    categories="categories",
    comments="comments comment",
    status="status",
    byline="authors",
)
ADDRESS_OR_VERSION = re.compile(r"^.*arxiv\.org/abs/|(?<=\d)v\d+$")
WITHDRAWN = re.compile(
    r"^\W*withdrawn\b|\b(?:paper|article|manuscript|submission|preprint|work|draft) "
    r"(?:has been|is|was) withdrawn",
    re.I,
)


def read_xml(root: Element) -> Draft:
    paths = Paths(root, leaves=("author",))
    if "/api/errors" in paths.text("id"):
        raise UnreadableFile(f"it is an error reply from arXiv: {paths.text('summary')[:200]}")
    draft = gather(FIELDS, paths.texts)
    draft["subjects"] = [category.get("term", "") for category in paths.elements("category")]
    draft["authors"] = [
        person(
            author.text("name"),
            given=author.text("forenames"),
            family=author.text("keyname"),
            affiliations=author.texts("affiliation"),
        )
        for author in map(Paths, paths.elements("author") + paths.elements("authors/author"))
    ]
    return completed(draft)


def read_json(work: dict[str, Any]) -> Draft:
    draft = gather(FIELDS, partial(texts_at, work))
    draft["authors"] = []
    for name in values_at(work, "authors_parsed"):
        if type(name) is list and len(name) >= 2:
            family, given = name[:2]
            affiliations = [str(place) for place in name[3:]]  # after a suffix such as "Jr"
            draft["authors"].append(
                person(given=str(given or ""), family=str(family or ""), affiliations=affiliations)
            )
    return completed(draft)


def completed(draft: Draft) -> Draft:
    for field in ("title", "abstract"):
        draft[field] = [from_latex(text) for text in draft.get(field, ())]
    if not draft["authors"] and "byline" in draft:
        byline = re.sub(r"\([^()]*\)", "", from_latex(draft["byline"][0]))
        draft["authors"] = split_byline(" ".join(byline.split()))
    if "categories" in draft:
        draft["subjects"] = " ".join(draft["categories"]).split()
    ids = [ADDRESS_OR_VERSION.sub("", text[:500]) for text in draft.get("id", ())]
    draft["id"] = ids
    draft["identifiers"] = prefixed("arxiv", ids)
    draft["url"] = [one if "://" in one else f"https://arxiv.org/abs/{one}" for one in ids]
    draft["type"] = ["preprint"]
    draft["indexed"] = [True]
    notes = [*draft.get("comments", ()), *(text[:100] for text in draft["abstract"])]
    if any(WITHDRAWN.search(" ".join(note.split())) for note in notes):
        draft["status"] = ["withdrawn"]
    return draft
