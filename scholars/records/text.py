import re
from typing import Any

UNPRINTABLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]"
)


def clean_text(value: Any) -> Any:
    """One line of printable text. Numbers are text too: ids and volumes often come as them."""
    if isinstance(value, str):
        if value.isprintable() and "  " not in value:
            return value.strip()
        return " ".join(UNPRINTABLE.sub("", value).split())
    if type(value) is float and value.is_integer():
        value = int(value)
    return str(value) if type(value) in (int, float) else value
