"""A text file's lines, for the formats that do not say how they are encoded."""

import io
from collections.abc import Iterator
from typing import IO

from scholars.readers import limits
from scholars.readers.archives import peek
from scholars.readers.errors import UnknownFormat

SAMPLE_BYTES = 1024**2
# Other code pages are refused: on a few accented letters, a guess among them is often wrong.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_lines(stream: IO[bytes]) -> Iterator[str]:
    from charset_normalizer import from_bytes

    sample = peek(stream, SAMPLE_BYTES)
    if len(sample) == SAMPLE_BYTES:  # end on a whole character
        ends = range(SAMPLE_BYTES, 0, -4)
        sample = sample[: next((end for end in ends if sample[end - 1] < 128), SAMPLE_BYTES)]
    match = from_bytes(sample, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise UnknownFormat("it is not text in a known encoding; save it as UTF-8")
    with io.TextIOWrapper(stream, match.encoding) as text:
        yield from bounded_lines(text)


def bounded_lines(text: IO[str]) -> Iterator[str]:
    number = blanks = 0
    while line := text.readline(limits.MAX_RECORD_LENGTH + 1):
        number += 1
        limits.check_record_length(len(line), number)
        if line.isspace():
            limits.check_run(blanks := blanks + 1)
        else:
            blanks = 0
        yield line.removeprefix("\ufeff")  # on any line, as exports get joined end to end
