"""The rows of an xlsx workbook, as text."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import IO, Any

import openpyxl

from scholars.formats import limits
from scholars.formats.errors import UnknownFormat, UnreadableFile
from scholars.records import clean_text

# It warns of styles and extensions that it would lose on saving, which is never done here.
warnings.filterwarnings("ignore", module="openpyxl")


def read_sheets(stream: IO[bytes]) -> Iterator[Iterator[tuple[int, list[str]]]]:
    with workbook_faults():
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield rows_of(sheet)


def rows_of(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # some programs declare a wrong size
    with workbook_faults():
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            if number > limits.MAX_SHEET_ROWS:
                raise UnreadableFile(f"a sheet is over the limit of {limits.MAX_SHEET_ROWS:,} rows")
            if row:
                yield number, [text_of(cell) for cell in row[: limits.MAX_COLUMNS]]


def text_of(cell: Any) -> str:
    if cell is None or isinstance(cell, str):
        return (cell or "").replace("_x000D_", "")
    return cell.isoformat()[:10] if isinstance(cell, date) else str(clean_text(cell))


@contextmanager
def workbook_faults() -> Iterator[None]:
    try:
        yield
    except UnreadableFile:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise UnknownFormat("it is not an xlsx workbook, or is damaged") from error
