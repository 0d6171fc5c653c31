"""What is wrong with a file or a record, in words for whoever sent it."""

from pydantic import ValidationError


class UnreadableFile(Exception):
    """Why a file cannot be read any further, worded to follow "Cannot read FILE: "."""


class UnknownFormat(UnreadableFile):
    """The file holds nothing that a parser knows. An archive's other files are still read."""


def describe(error: ValidationError) -> str:
    """A record's first fault, in plain words."""
    fault = error.errors()[0]
    place = " ".join(str(part + 1) if isinstance(part, int) else part for part in fault["loc"])
    if place == "title" and fault["type"] in ("missing", "string_too_short", "too_short"):
        return "it has no title"
    if fault["type"] in ("too_long", "string_too_long"):
        return f"{place} is longer than the limit of {fault['ctx']['max_length']:,}"
    if fault["type"] in ("string_type", "model_type"):
        return f"{place} should be text"
    return f"{place} {fault['msg'].removeprefix('Value error, ').removeprefix('Input ')}"
