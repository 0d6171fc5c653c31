"""BibTeX and BibLaTeX."""

import re
from collections.abc import Iterator
from typing import IO

from bibtexparser.middlewares.names import split_multiple_persons_names

from keywords.text.normalising import HAN
from scholars.formats import scopus
from scholars.formats.bibtex_entries import Entry, read_entries
from scholars.formats.drafts import finish, gather, table
from scholars.formats.latex import from_latex
from scholars.formats.lines import read_lines
from scholars.formats.people import PersonFields, person, split_byline
from scholars.formats.references import wos
from scholars.records import Item, Rejection, clean_text

TEXTS = table(
    title="title",
    subtitle="subtitle",
    abstract="abstract",
    keyword_lists="author_keywords keywords keyword keywords-plus",
    venue="journal journaltitle booktitle eventtitle school institution",
    volume="volume",
    issue="number issue",
    language="language langid",
)
VERBATIM = table(
    year="year",
    date="date",
    pages="pages",
    doi="doi",
    url="url ee howpublished",
    citations="cited-references references",
    status="status pubstate",
)
AND = re.compile(r"(?:^| )and(?: |$)", re.I)
BRACED_FAMILY = re.compile(r"([^,]+) \{([^{}\\]+)\}")
NAME_PART = re.compile(r"\b(family|given|prefix) ?=([^,]*)")
ESCAPES = str.maketrans("", "", "{}\\")
COLLECTIONS = {"proceedings", "book", "collection"}


def read(stream: IO[bytes]) -> Iterator[Item]:
    """An entry whose `crossref` is still to come waits for the end of the file."""
    collections: dict[str, dict[str, list[str]]] = {}
    waiting: list[Entry] = []
    for entry in read_entries(read_lines(stream)):
        if isinstance(entry, Rejection):
            yield entry
            continue
        fields = entry.fields
        if entry.kind in COLLECTIONS:
            inherited: dict[str, list[str]] = {
                key: fields[key] for key in fields if key in ("year", "date")
            }
            collections[entry.key.lower()] = {"booktitle": fields.get("title", []), **inherited}
        if "crossref" in fields and "year" not in fields and "date" not in fields:
            waiting.append(entry)
        else:
            yield item_of(entry)
    for entry in waiting:
        parent = collections.get(entry.fields["crossref"][0].lower(), {})
        yield item_of(entry._replace(fields=parent | entry.fields))


def item_of(entry: Entry) -> Item:
    fields = entry.fields
    draft = gather(TEXTS, fields.get)
    for field, texts in draft.items():
        draft[field] = [from_latex(text.replace("\n", " ")) for text in texts]
    for field, texts in gather(VERBATIM, fields.get).items():
        draft[field] = [text.removeprefix("\\url").translate(ESCAPES) for text in texts]
    if "pages" in draft:
        ends = [end.strip() for end in re.split("[-–]", draft["pages"][0])]
        draft["pages"] = ["-".join(end for end in ends if end)]
    if "month" in fields and "year" in draft:
        draft.setdefault("date", [f"{draft['year'][0]} {fields['month'][0]}"])
    draft["id"] = [entry.key]
    draft["type"] = [entry.kind]
    from_scopus = fields.get("source") == ["Scopus"]
    from_wos = fields.get("unique-id", [""])[0].lstrip("{").startswith(("WOS:", "ISI:"))
    draft["indexed"] = [from_scopus or from_wos]
    if from_scopus:
        scopus.read_references(draft)
    elif "cited-references" in fields:
        draft["references"] = wos.read(draft.pop("citations"))
    draft["authors"] = people_in(fields.get("author") or fields.get("authors"))
    draft["advisors"] = people_in(fields.get("advisor") or fields.get("supervisor"))
    return finish(draft, entry.line)


def people_in(values: list[str] | None) -> list[PersonFields]:
    if not values:
        return []
    byline = clean_text(values[0])
    names = split_multiple_persons_names(byline) if "{" in byline else AND.split(byline)
    if len(names) == 1 and "{" not in byline and (byline.count(",") > 2 or ";" in byline):
        names = split_byline(byline)  # typed by hand, without "and"
    return [named(name.strip().removesuffix(" and")) for name in names]


def named(name: str) -> PersonFields:
    if "=" in name and (parts := dict(NAME_PART.findall(name))):
        family = f"{parts.get('prefix', '')} {parts.get('family', '')}".strip()
        return person(given=from_latex(parts.get("given", "")), family=from_latex(family))
    if name.endswith("}") and (match := BRACED_FAMILY.fullmatch(name)):
        return person(given=from_latex(match[1]), family=match[2])
    text = from_latex(name)
    braced = name.startswith("{") and name.find("}") == len(name) - 1  # as a whole
    return person(text, organisation=braced and "," not in text and not HAN.match(text))
