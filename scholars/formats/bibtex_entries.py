"""Stream a BibTeX file's entries, with macros and concatenations resolved."""

import logging
import re
from collections.abc import Iterator
from typing import NamedTuple

from bibtexparser import model
from bibtexparser.splitter import Splitter

from scholars.formats import limits
from scholars.formats.errors import UnreadableFile
from scholars.records import Rejection

BATCH_LENGTH = 100_000
ENTRY_START = re.compile(r"[ \t]*@[A-Za-z]+\s*[{(]")
DELIMITER = re.compile(r'\\.|[{}"#]')

logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # its faults become rejections


class Entry(NamedTuple):
    line: int
    kind: str
    key: str
    fields: dict[str, list[str]]


def read_entries(lines: Iterator[str]) -> Iterator[Entry | Rejection]:
    macros: dict[str, str] = {}
    for first_line, batch in batches(lines):
        for found in Splitter(batch).split().blocks:
            line = first_line + (found.start_line or 0)
            # A key or field that is given twice does not spoil an entry.
            block = getattr(found, "ignore_error_block", None) or found
            if isinstance(block, model.String):
                macros[block.key.lower()] = resolved(block.value, macros)[: limits.MAX_MACRO_LENGTH]
            elif isinstance(block, model.Entry):
                yield Entry(line, block.entry_type.lower(), block.key, fields_of(block, macros))
            elif isinstance(block, model.ParsingFailedBlock):
                yield Rejection(line, "it is not a whole entry; check its key, commas and braces")


def fields_of(entry: model.Entry, macros: dict[str, str]) -> dict[str, list[str]]:
    fields: dict[str, list[str]] = {}
    for field in entry.fields:
        if value := resolved(field.value, macros):
            # Stray words after the comma end up before the name.
            words = field.key.lower().split()
            fields.setdefault(words[-1] if words else "", [value])
    return fields


def batches(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Runs of whole entries: the parser holds all that it is given in memory."""
    batch: list[str] = []
    first_line = 1
    length = 0
    between_fields = True
    for number, line in enumerate(lines, 1):
        if length > BATCH_LENGTH and ENTRY_START.match(line):
            yield first_line, "".join(batch)
            batch = []
            first_line = number
            length = 0
        length += len(line)
        limits.check_record_length(length, first_line)
        text = line.strip()
        if between_fields and text.startswith("%"):
            line = "\n"
        elif text:
            between_fields = text[-1] in ",}"
        batch.append(line)
    yield first_line, "".join(batch)


def resolved(value: str, macros: dict[str, str]) -> str:
    """
    >>> resolved('"Dune " # {grass #2} # in', {"in": " in sand"})
    'Dune grass #2 in sand'
    """
    texts = []
    length = 0
    parts = concatenated(value) if "#" in value else [value]
    for part in parts:
        part = part.strip()
        enclosed = part[:1] + part[-1:] in ("{}", '""')
        text = part[1:-1] if enclosed else macros.get(part.lower(), part)
        texts.append(text)
        length += len(text)
        if length > len(value) + 10 * limits.MAX_MACRO_LENGTH:
            raise UnreadableFile("its @string macros expand past the limit")
    return "".join(texts).strip()


def concatenated(value: str) -> Iterator[str]:
    """The parts between each # that stands outside braces and quotes."""
    depth = 0
    quoted = False
    start = 0
    for mark in DELIMITER.finditer(value):
        if mark[0] == "{":
            depth += 1
        elif mark[0] == "}":
            depth -= 1
        elif mark[0] == '"' and not depth:
            quoted = not quoted
        elif mark[0] == "#" and not depth and not quoted:
            yield value[start : mark.start()]
            start = mark.end()
    yield value[start:]
