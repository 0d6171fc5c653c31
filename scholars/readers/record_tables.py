"""Tables of records: ordinary ones, and those of DSpace, Scopus and Web of Science."""

import re
from collections.abc import Callable, Iterator
from typing import IO

from scholars.readers import dublin_core, scopus, wos
from scholars.readers.columns import COLUMNS, KNOWN_COLUMNS
from scholars.readers.drafts import Draft, finish, split_keywords
from scholars.readers.errors import UnknownFormat
from scholars.readers.people import one_each, person, split_bars, split_byline
from scholars.readers.tables import column_key, columns_for, read_tables, surplus, values_in
from scholars.records import Item, Rejection
from scholars.records.dates import from_serial

RowReader = Callable[[list[str]], Draft]

NUMBERED_AUTHOR = re.compile(r"(?<=^author)\d+$")
NUMBERS = ("id", "volume", "issue", "first_page", "last_page")
POINT_ZERO = re.compile(r"(?<=\d)\.0$")  # as pandas writes whole numbers
EMPTY_MARKS = {"-", "--", "—", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "None", "nan", "NaN"}
NO_TABLE = (
    "it is not in a supported format, or is a table with no title column; "
    "name the column of titles “Title”"
)


def read(stream: IO[bytes]) -> Iterator[Item]:
    found = False
    for header, rows in read_tables(stream, header_score):
        found = True
        draft_of = row_reader(header)
        for row in rows:
            if isinstance(row, Rejection):
                yield row
            else:
                line, cells = row[0], scopus.realigned(header, row[1])
                yield surplus(header, line, cells) or finish(draft_of(cells), line)
    if not found:
        raise UnknownFormat(NO_TABLE)


def header_score(cells: list[str]) -> int:
    if is_dspace(cells) or is_wos(cells):
        return len(cells)
    keys = set(map(column_key, cells))
    return 0 if keys.isdisjoint(COLUMNS["title"]) else len(keys & KNOWN_COLUMNS)


def is_dspace(header: list[str]) -> bool:
    return any(name.strip().partition("[")[0] in ("dc.title", "dcterms.title") for name in header)


def is_wos(header: list[str]) -> bool:
    return "TI" in header and ("AU" in header or "PT" in header)


def row_reader(header: list[str]) -> RowReader:
    keys = [NUMBERED_AUTHOR.sub("", column_key(name)) for name in header]
    if is_dspace(header):
        columns = [(dublin_core.key_of(name), place) for place, name in enumerate(header)]
        return lambda row: dspace_draft(values_in(row, columns))
    if is_wos(header) or {"ut", "articletitle"} <= set(keys):
        tags = header if is_wos(header) else [wos.EXCEL_COLUMNS.get(key, "") for key in keys]
        columns = [(tag, place) for place, tag in enumerate(tags)]
        return lambda row: wos.draft_of(values_in(row, columns))
    columns = columns_for(COLUMNS, keys)
    # "Publication Title" is the journal's, unless there is no better column of titles.
    title = next(keys[place] for field, place in columns if field == "title")
    columns = [(field, at) for field, at in columns if (field == "title") == (keys[at] == title)]
    from_scopus = "eid" in keys or {"authorid", "sourcetitle"} <= set(keys)
    return lambda row: ordinary_draft(values_in(row, columns), from_scopus)


def dspace_draft(cells: dict[str, list[str]]) -> Draft:
    values = {
        key: [without_authority(key, value) for cell in texts for value in split_bars(cell)]
        for key, texts in cells.items()
    }
    draft = dublin_core.draft_of(values)
    draft["id"] = [one for one in values.get("id", ()) if one != "+"]  # "+" asks for a new item
    if {"withdraw", "expunge"} & {action.lower() for action in values.get("action", ())}:
        draft["is_hidden"] = ["yes"]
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
    draft = {
        field: kept
        for field, texts in cells.items()
        if (kept := [text for text in texts if text not in EMPTY_MARKS or field == "title"])
    }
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
    if not draft["authors"]:
        draft["authors"] = draft.get("full_names", []) and split_byline(draft["full_names"][0])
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
    orcids, places = (
        one_each(names, ";".join(draft.get(key, ())).split(";"))
        for key in ("orcids", "affiliations")
    )
    draft["authors"] = [
        person(name, orcid=orcid, affiliations=[place])
        for name, orcid, place in zip(names, orcids, places, strict=True)
    ]
