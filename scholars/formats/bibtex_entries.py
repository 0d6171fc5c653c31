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
                fields: dict[str, list[str]] = {}
                for field in block.fields:
                    if value := resolved(field.value, macros):
                        # Stray words after the comma end up before the name.
                        fields.setdefault("".join(field.key.lower().split()[-1:]), [value])
                yield Entry(line, block.entry_type.lower(), block.key, fields)
            elif isinstance(block, model.ParsingFailedBlock):
                yield Rejection(line, "it is not a whole entry; check its key, commas and braces")


def batches(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Runs of whole entries: the parser holds all that it is given in memory."""
    batch: list[str] = []
    first_line, length, between_fields = 1, 0, True
    for number, line in enumerate(lines, 1):
        if length > BATCH_LENGTH and ENTRY_START.match(line):
            yield first_line, "".join(batch)
            batch, first_line, length = [], number, 0
        limits.check_record_length(length := length + len(line), first_line)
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
    texts, length = [], 0
    for part in concatenated(value) if "#" in value else [value]:
        part = part.strip()
        enclosed = part[:1] + part[-1:] in ("{}", '""')
        texts.append(part[1:-1] if enclosed else macros.get(part.lower(), part))
        if (length := length + len(texts[-1])) > len(value) + 10 * limits.MAX_MACRO_LENGTH:
            raise UnreadableFile("its @string macros expand past the limit")
    return "".join(texts).strip()


def concatenated(value: str) -> Iterator[str]:
    depth, quoted, start = 0, False, 0
    for mark in DELIMITER.finditer(value):
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and not depth
        if mark[0] == "#" and not depth and not quoted:
            yield value[start : mark.start()]
            start = mark.end()
    yield value[start:]
