"""Find the table in a CSV, TSV or xlsx file: its separator, its header and its rows."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, starmap
from typing import IO, NamedTuple

from keywords.text.normalising import normalise
from scholars.formats import limits
from scholars.formats.archives import ZIP_SIGNATURE, peek
from scholars.formats.drafts import FieldTable
from scholars.formats.lines import read_lines
from scholars.records import Rejection

HeaderScore = Callable[[list[str]], int]  # how many columns are known; 0 if it is no header

SEPARATORS = ",\t;|"
HEADER_ROWS = 50  # titles and notes may stand above the header
ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


class Row(NamedTuple):
    line: int
    cells: list[str]


class Header(NamedTuple):
    score: int
    place: int  # among the rows
    cells: list[str]


class Table(NamedTuple):
    header: list[str]
    rows: Iterator[Row | Rejection]


@lru_cache(4096)
def column_key(name: str) -> str:
    """
    >>> column_key(" Author(s) "), column_key("E-mail_Address")
    ('author', 'emailaddress')
    """
    return normalise(ASIDE.sub("", name[:200])).replace(" ", "")


def columns_for(fields: FieldTable, keys: list[str]) -> list[tuple[str, int]]:
    """Each field with each column that feeds it, best first."""
    return [
        (field, place)
        for field, names in fields.items()
        for name in names
        if name in keys
        for place, key in enumerate(keys)
        if key == name
    ]


def values_in(row: list[str], columns: list[tuple[str, int]]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for field, place in columns:
        if place < len(row) and (cell := row[place].strip()):
            values.setdefault(field, []).append(cell)
    return values


def surplus(header: list[str], line: int, row: list[str]) -> Rejection | None:
    if not "".join(row[len(header) :]).strip():
        return None
    reason = f"it has {len(row)} cells under {len(header)} headings"
    return Rejection(line, f"{reason}; put quotes around any cell that holds the separator")


def read_tables(stream: IO[bytes], score: HeaderScore) -> Iterator[Table]:
    """The file's table, or one for each sheet, where a header is found."""
    sheets: Iterable[Iterator[Row | Rejection]]
    if peek(stream, 4) == ZIP_SIGNATURE:
        from scholars.formats.workbooks import read_sheets

        sheets = (starmap(Row, sheet) for sheet in read_sheets(stream))
    else:
        sheets = [separated_rows(read_lines(stream), score)]
    for rows in sheets:
        top = list(islice(rows, HEADER_ROWS))
        header = find_header(top, score)
        if header.score:
            below = chain(top[header.place + 1 :], rows)
            yield Table(header.cells, body(below, header.cells))


def find_header(rows: Iterable[Row | Rejection], score: HeaderScore) -> Header:
    """The first of the rows that score best."""
    best = Header(score=0, place=0, cells=[])
    for place, row in enumerate(rows):
        if isinstance(row, Row):
            cells = row.cells[: limits.MAX_COLUMNS]
            candidate = Header(score(cells), place, cells)
            if candidate.score > best.score:
                best = candidate
    return best


def body(rows: Iterator[Row | Rejection], header: list[str]) -> Iterator[Row | Rejection]:
    """Without blank rows, and without the header where it is repeated."""
    for row in rows:
        if isinstance(row, Rejection) or (row.cells != header and any(map(str.strip, row.cells))):
            yield row


def separated_rows(lines: Iterator[str], score: HeaderScore) -> Iterator[Row | Rejection]:
    top = list(islice(lines, HEADER_ROWS))
    if top and top[0].startswith("PT\t"):
        return unquoted_rows(chain(top, lines))
    starts = [line[:100_000] for line in top]
    separator = max(SEPARATORS, key=lambda one: find_header(csv_rows(starts, one), score).score)
    return csv_rows(chain(top, lines), separator)


def csv_rows(lines: Iterable[str], separator: str) -> Iterator[Row | Rejection]:
    csv.field_size_limit(limits.MAX_RECORD_LENGTH)
    # Strict, or a stray quote would silently swallow the rows that follow it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            yield Row(line, next(reader))
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):
                limits.check_record_length(limits.MAX_RECORD_LENGTH + 1, line)
            span = f" (read up to line {reader.line_num})" if reader.line_num > line else ""
            yield Rejection(line, f'its quotes do not pair up{span}; write a quote in a cell as ""')


def unquoted_rows(lines: Iterable[str]) -> Iterator[Row]:
    """Web of Science quotes nothing, though a spreadsheet that saves its file again does."""
    for number, line in enumerate(lines, 1):
        cells = line.rstrip("\n").split("\t")
        if '"' in line:
            cells = [unquoted(cell) for cell in cells]
        yield Row(number, cells)


def unquoted(cell: str) -> str:
    match = QUOTED.fullmatch(cell)
    return match[1].replace('""', '"') if match else cell
