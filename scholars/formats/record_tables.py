"""Tables of records: ordinary ones, and those of DSpace, Scopus and Web of Science."""

import re
from collections.abc import Callable, Iterator
from typing import IO, NamedTuple

from scholars.formats import dublin_core, scopus, wos
from scholars.formats.blanks import empty_cells, fields_fed_by
from scholars.formats.columns import COLUMNS, KNOWN_COLUMNS
from scholars.formats.drafts import Draft, finish, split_keywords
from scholars.formats.errors import UnknownFormat
from scholars.formats.people import one_each, person, split_bars, split_byline
from scholars.formats.tables import column_key, columns_for, read_tables, surplus, values_in
from scholars.records import Item, Rejection
from scholars.records.dates import from_serial

NUMBERED_AUTHOR = re.compile(r"(?<=^author)\d+$")
NUMBERS = ("id", "volume", "issue", "first_page", "last_page")
POINT_ZERO = re.compile(r"(?<=\d)\.0$")  # as pandas writes whole numbers
EMPTY_MARKS = {"-", "--", "—", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "None", "nan", "NaN"}
STATUS_COLUMNS = {*COLUMNS["status"], *COLUMNS["visibility"], *COLUMNS["is_hidden"]}
NO_TABLE = (
    "it is not in a supported format, or is a table with no title column; "
    "name the column of titles “Title”"
)


class RowParser(NamedTuple):
    draft_of: Callable[[list[str]], Draft]
    fields: list[str]  # those of a record that the table has columns for

    def read(self, cells: list[str], line: int) -> Item:
        draft = self.draft_of(cells)
        return finish(draft, line, empty_cells(self.fields, draft))


def read(stream: IO[bytes]) -> Iterator[Item]:
    found = False
    for header, rows in read_tables(stream, header_score):
        found = True
        parser = row_parser(header)
        for row in rows:
            if isinstance(row, Rejection):
                yield row
            else:
                cells = scopus.realigned(header, row.cells)
                yield surplus(header, row.line, cells) or parser.read(cells, row.line)
    if not found:
        raise UnknownFormat(NO_TABLE)


def header_score(cells: list[str]) -> int:
    if is_dspace(cells) or is_wos(cells):
        return len(cells)
    keys = set(map(column_key, cells))
    has_titles = not keys.isdisjoint(COLUMNS["title"])
    has_withdrawals = not keys.isdisjoint(COLUMNS["id"]) and not keys.isdisjoint(STATUS_COLUMNS)
    return len(keys & KNOWN_COLUMNS) if has_titles or has_withdrawals else 0


def is_dspace(header: list[str]) -> bool:
    names = {name.strip().lower().partition("[")[0] for name in header}
    only_actions = names - {"collection"} == {"id", "action"}
    return only_actions or not names.isdisjoint(("dc.title", "dcterms.title"))


def is_wos(header: list[str]) -> bool:
    return "TI" in header and ("AU" in header or "PT" in header)


def row_parser(header: list[str]) -> RowParser:
    keys = [NUMBERED_AUTHOR.sub("", column_key(name)) for name in header]
    if is_dspace(header):
        return dspace_parser([dublin_core.key_of(name) for name in header])
    if is_wos(header):
        return wos_parser(header)
    if {"ut", "articletitle"} <= set(keys):
        return wos_parser([wos.EXCEL_COLUMNS.get(key, "") for key in keys])
    return ordinary_parser(keys)


def dspace_parser(keys: list[str]) -> RowParser:
    columns = [(key, place) for place, key in enumerate(keys)]
    is_export = {"id", "collection"} <= set(keys)
    fields = fields_fed_by(dublin_core.draft_keys(keys))
    return RowParser(lambda row: dspace_draft(values_in(row, columns), is_export), fields)


def wos_parser(tags: list[str]) -> RowParser:
    columns = [(tag, place) for place, tag in enumerate(tags)]
    fields = fields_fed_by(wos.draft_keys(tags))
    return RowParser(lambda row: wos.draft_of(values_in(row, columns)), fields)


def ordinary_parser(keys: list[str]) -> RowParser:
    columns = columns_for(COLUMNS, keys)
    # "Publication Title" is the journal's, unless there is no better column of titles.
    title = next((keys[place] for field, place in columns if field == "title"), None)
    # So that column feeds the title and nothing else, and no other feeds the title.
    columns = [(field, at) for field, at in columns if (field == "title") == (keys[at] == title)]
    from_scopus = "eid" in keys or {"authorid", "sourcetitle"} <= set(keys)
    from_pubmed = {"pmid", "nihmsid"} <= set(keys)
    # A university's own table may cite an index's ids beside its own.
    from_index = (from_scopus or from_pubmed) and "id" not in keys

    def draft_of(row: list[str]) -> Draft:
        draft = ordinary_draft(values_in(row, columns), from_scopus)
        draft["indexed"] = [from_index or "openalex.org/W" in draft.get("id", [""])[0]]
        return draft

    return RowParser(draft_of, fields_fed_by(field for field, _ in columns))


def dspace_draft(cells: dict[str, list[str]], is_export: bool) -> Draft:
    values = {
        key: [without_authority(key, value) for cell in texts for value in split_bars(cell)]
        for key, texts in cells.items()
    }
    draft = dublin_core.draft_of(values)
    draft["date"] = [from_serial(day) for day in draft.get("date", ())]
    draft["id"] = [one for one in values.get("id", ()) if one != "+"]  # "+" asks for a new item
    if {"withdraw", "expunge"} & {action.lower() for action in values.get("action", ())}:
        draft["is_hidden"] = ["yes"]
    # DSpace exports an item's id, collections and metadata, and never who may see it.
    draft["unconfirmed"] = [is_export and not draft.get("visibility")]
    return draft


def without_authority(key: str, value: str) -> str:
    """Only a confidence at the end marks `value::authority::confidence`; people keep theirs."""
    if "::" not in value or key.startswith(("contributor", "creator")):
        return value
    parts = value.split("::")
    if len(parts) < 3 or not re.fullmatch(r"-1|0|[1-6]00", parts[-1]):
        return value
    return "::".join(parts[:-2]).partition("::will be ")[0]


def ordinary_draft(cells: Draft, from_scopus: bool) -> Draft:
    draft: Draft = {}
    for field, texts in cells.items():
        kept = [text for text in texts if text not in EMPTY_MARKS or field == "title"]
        if kept:
            draft[field] = kept
    for field in ("authors", "advisors"):
        draft[field] = [name for cell in draft.get(field, ()) for name in split_byline(cell)]
    draft["subjects"] = split_keywords(draft.get("subjects", ()))
    draft["identifiers"] = split_keywords(draft.get("identifiers", ()))
    draft["date"] = [from_serial(day) for day in draft.get("date", ())]
    for field in NUMBERS:
        if field in draft:
            draft[field] = [POINT_ZERO.sub("", text) for text in draft[field]]
    draft["year"] = [year.replace(",", "") for year in draft.get("year", ())]
    if from_scopus:
        scopus.complete(draft)
        return draft
    draft["references"] = ids_in(draft.get("citations", []))
    if not draft["authors"] and "full_names" in draft:
        draft["authors"] = split_byline(draft["full_names"][0])
    if "orcids" in draft or "affiliations" in draft:
        add_details(draft)
    return draft


def ids_in(citations: list[str]) -> list[str]:
    """Single words are taken for other rows' ids. DOIs are found in any text."""
    words = (word.strip() for text in citations for word in re.split("[;|]", text))
    return [word for word in words if " " not in word and "/" not in word]


def add_details(draft: Draft) -> None:
    """Columns of ORCIDs or affiliations count where they hold one for each author."""
    names = draft["authors"]
    orcids = one_each(names, ";".join(draft.get("orcids", ())).split(";"))
    places = one_each(names, ";".join(draft.get("affiliations", ())).split(";"))
    draft["authors"] = [
        person(name, orcid=orcid, affiliations=[place])
        for name, orcid, place in zip(names, orcids, places, strict=True)
    ]
