"""A text file's lines, for the formats that do not say how they are encoded."""

import codecs
import io
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from scholars.formats import limits
from scholars.formats.archives import peek
from scholars.formats.errors import UnknownFormat

SAMPLE_BYTES = 1024**2
# Other code pages are refused: on a few accented letters, a guess among them is often wrong.
ENCODINGS = ["utf_16", "utf_32", "cp1252"]


def read_lines(stream: IO[bytes]) -> Iterator[str]:
    with io.TextIOWrapper(stream, encoding_of(peek(stream, SAMPLE_BYTES))) as text:
        yield from bounded_lines(text)


def encoding_of(sample: bytes) -> str:
    # The detector goes by how text looks, and takes some valid UTF-8 for Windows-1252.
    with suppress(UnicodeDecodeError):
        codecs.utf_8_decode(sample, "strict", len(sample) < SAMPLE_BYTES)
        return "utf_8"
    from charset_normalizer import from_bytes

    if match := from_bytes(sample, cp_isolation=ENCODINGS, preemptive_behaviour=False).best():
        return match.encoding
    raise UnknownFormat("it is not text in a known encoding; save it as UTF-8")


def bounded_lines(text: IO[str]) -> Iterator[str]:
    number = 0
    blanks = 0  # in a row
    while line := text.readline(limits.MAX_RECORD_LENGTH + 1):
        number += 1
        limits.check_record_length(len(line), number)
        if line.isspace():
            blanks += 1
            limits.check_run(blanks)
        else:
            blanks = 0
        yield line.removeprefix("\ufeff")  # on any line, as exports get joined end to end
