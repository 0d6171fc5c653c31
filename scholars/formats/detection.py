"""Recognise a format by the start of its content."""

import json
import re
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import IO

from scholars.formats.archives import ZIP_SIGNATURE, peek
from scholars.formats.errors import UnknownFormat
from scholars.records import Item

HEAD_BYTES = 64 * 1024
FOREIGN = {
    b"%PDF": "it is a PDF; export the records that describe the papers",
    b"\xd0\xcf\x11\xe0": "it is an old or password-protected Office file; save it as xlsx or CSV",
}
OPENINGS = {
    "xml_records": re.compile(r"<[?!\w]"),
    "json_records": re.compile(r"\{|\[\s*[{\[\]]"),
    "record_tables": re.compile(r"(?=[^\n]*[,;\t])[^\n@%=]*\btitle\b", re.I),
}
# Each may follow a preamble, and be quoted inside a record of another: the earliest wins.
MARKERS = {
    "ris": re.compile(r"^[ \t]*TY[ \xa0]{1,3}[-–—]", re.M),
    "medline": re.compile(r"^PMID- ", re.M),
    "wos": re.compile(r"^(?:FN .*\nVR |PT [A-Z] *\n)", re.M),
    "refer": re.compile(r"^%0 \w", re.M),
    "bibtex": re.compile(r"^[ \t]*@[A-Za-z]+\s*[{(]", re.M),
    "json_records": re.compile(r'^\{ ?"', re.M),
}


def parser_for(stream: IO[bytes]) -> Callable[[IO[bytes]], Iterator[Item]]:
    """A parser is imported only once its format is met, so that commands start quickly."""
    name = format_of(peek(stream, HEAD_BYTES))
    return import_module(f"scholars.formats.{name}").read


def format_of(head: bytes) -> str:
    if head[:4] in FOREIGN:
        raise UnknownFormat(FOREIGN[head[:4]])
    if head.startswith(ZIP_SIGNATURE):
        return "record_tables"
    text = re.sub(r"\r\n?", "\n", head.decode(json.detect_encoding(head), "ignore"))
    text = text.lstrip("\ufeff \t\n")
    if not text:
        return "json_records"
    for name, opening in OPENINGS.items():
        if opening.match(text):
            return name
    found = []
    for name, marker in MARKERS.items():
        if match := marker.search(text):
            found.append((match.start(), name))
    if not found:
        return "record_tables"
    _, earliest = min(found)
    return earliest
