"""The formats with one tag on a line: RIS, MEDLINE, Web of Science and EndNote's."""

import re
from collections.abc import Iterator
from typing import IO, NamedTuple

from scholars.formats import limits
from scholars.formats.lines import read_lines

Values = dict[str, list[str]]
Tagged = tuple[str, str]


class Syntax(NamedTuple):
    tag: re.Pattern[str]
    first: str
    last: str = ""
    lists: frozenset[str] = frozenset()  # where a new line is a new value, not wrapped text


def read_tagged(stream: IO[bytes], syntax: Syntax) -> Iterator[tuple[int, Values, list[Tagged]]]:
    """Each record's line, and its values by tag and in order. Text between records is ignored."""
    parts: list[tuple[str, list[str]]] = []
    start = length = last_seen = 0
    for number, line in enumerate(read_lines(stream), 1):
        match = syntax.tag.match(line)
        tag = match[1] if match else None
        if parts and tag in (syntax.first, syntax.last):
            yield start, *joined(parts, syntax)
            parts, last_seen = [], number
        if tag == syntax.first:
            start, length = number, 0
        elif not parts:
            limits.check_run(number - last_seen)
            continue
        if match:
            parts.append((match[1], [line[match.end() :].strip()]))
        else:
            parts[-1][1].append(line.strip())
        limits.check_record_length(length := length + len(line), start)
    if parts:
        yield start, *joined(parts, syntax)


def joined(parts: list[tuple[str, list[str]]], syntax: Syntax) -> tuple[Values, list[Tagged]]:
    values: Values = {}
    in_order = []
    for tag, lines in parts:
        for value in lines if len(lines) == 1 or tag in syntax.lists else [" ".join(lines).strip()]:
            if value:
                values.setdefault(tag, []).append(value)
                in_order.append((tag, value))
    return values, in_order
