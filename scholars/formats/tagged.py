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


class TaggedRecord(NamedTuple):
    line: int
    values: Values  # by tag
    in_order: list[Tagged]


def read_tagged(stream: IO[bytes], syntax: Syntax) -> Iterator[TaggedRecord]:
    """Text between records is ignored."""
    parts: list[tuple[str, list[str]]] = []  # each tag of the current record, with its lines
    start = 0
    length = 0
    last_seen = 0
    for number, line in enumerate(read_lines(stream), 1):
        match = syntax.tag.match(line)
        tag = match[1] if match else None
        if parts and tag in (syntax.first, syntax.last):
            yield joined(start, parts, syntax)
            parts = []
            last_seen = number
        if tag == syntax.first:
            start = number
            length = 0
        elif not parts:
            limits.check_run(number - last_seen)
            continue
        if match:
            parts.append((match[1], [line[match.end() :].strip()]))
        else:
            _, lines = parts[-1]
            lines.append(line.strip())
        length += len(line)
        limits.check_record_length(length, start)
    if parts:
        yield joined(start, parts, syntax)


def joined(start: int, parts: list[tuple[str, list[str]]], syntax: Syntax) -> TaggedRecord:
    values: Values = {}
    in_order = []
    for tag, lines in parts:
        is_wrapped = len(lines) > 1 and tag not in syntax.lists
        texts = [" ".join(lines).strip()] if is_wrapped else lines
        for value in texts:
            if value:
                values.setdefault(tag, []).append(value)
                in_order.append((tag, value))
    return TaggedRecord(start, values, in_order)
