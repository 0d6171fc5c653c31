"""Clean a field's text on its way in, and a cell's on its way out."""

import re
from typing import Any

UNPRINTABLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]"
)
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def clean_text(value: Any) -> Any:
    """One line of printable text. Numbers are text too: ids and volumes often come as them."""
    if isinstance(value, str):
        if value.isprintable() and "  " not in value:
            return value.strip()
        return " ".join(UNPRINTABLE.sub("", value).split())
    if type(value) is float and value.is_integer():
        value = int(value)
    return str(value) if type(value) in (int, float) else value


def spreadsheet_text(cell: object) -> object:
    """Keeps a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell
