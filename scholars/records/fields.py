"""The fields that describe a paper, as plain data."""

from typing import Any

from scholars.records import Record

Fields = dict[str, Any]

# Each field's value when it is absent.
BLANK_FIELDS: Fields = Record.model_construct(title="").model_dump(
    exclude={"id", "source", "status", "outside"}
)
BYLINES = ("authors", "advisors")


def without_blanks(fields: Fields) -> Fields:
    return {name: fields[name] for name in BLANK_FIELDS if fields.get(name)}
