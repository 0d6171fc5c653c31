"""Stream the values of a JSON file: one on each line, in an array, or spread over lines."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any

from scholars.formats import limits
from scholars.formats.archives import peek
from scholars.formats.errors import UnreadableFile
from scholars.formats.lines import bounded_lines
from scholars.records import Rejection

CHUNK = 256 * 1024
DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
UNDECODED = re.compile(r"[\udc80-\udcff]")
# An array, or an object whose first line is followed by something other than another object.
SPREAD = re.compile(r"\[\s*[{\]]|\{(?:[^\n]*[,\[{])?[ \t]*\n\s*+(?:\"|(?<=[ \t])\{)|\{[^\n]*\[\n")
BETWEEN_VALUES = re.compile(r"[\s,\[\]\ufeff]*")
TOO_DEEP = "it is nested too deeply or holds an endless number"


def read_values(stream: IO[bytes]) -> Iterator[tuple[int, Any]]:
    """Each value with its line. A line that cannot be parsed gives a Rejection as its value."""
    encoding = json.detect_encoding(peek(stream, 4))
    with io.TextIOWrapper(stream, encoding, errors="surrogateescape") as text:
        spread = SPREAD.match(text.read(CHUNK).lstrip())
        text.seek(0)
        yield from spread_values(text) if spread else line_values(text)


def line_values(text: IO[str]) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(bounded_lines(text), 1):
        line = line.strip().removesuffix(",")
        if not line:
            continue
        try:
            yield number, undecoded(line, number) or DECODER.decode(line)
        except json.JSONDecodeError as error:
            yield number, Rejection(number, f"{not_json(error)}; put one whole {{…}} on each line")
        except (RecursionError, ValueError):
            yield number, Rejection(number, TOO_DEEP)


def spread_values(text: IO[str]) -> Iterator[tuple[int, Any]]:
    buffer = ""
    position = 0
    line = 1
    open_arrays = 0
    while True:
        gap = BETWEEN_VALUES.match(buffer, position)
        assert gap
        position = gap.end()
        line += gap[0].count("\n")
        open_arrays += gap[0].count("[") - gap[0].count("]")
        try:
            value, end = DECODER.raw_decode(buffer, position)
        except json.JSONDecodeError as error:
            # It may only be incomplete. Doubling the buffer keeps the retries linear.
            cut_off = error.pos > len(buffer) - 10 or error.msg.startswith("Unterminated")
            unread = len(buffer) - position
            more = text.read(max(CHUNK, unread)) if cut_off else ""
            if more:
                limits.check_record_length(unread, line)
                buffer = buffer[position:] + more
                position = 0
                continue
            if position == len(buffer) and open_arrays <= 0:
                return
            line += buffer.count("\n", position, error.pos)
            fault = "it was cut short" if cut_off else not_json(error)
            raise UnreadableFile(f"at line {line}, {fault}") from error
        except (RecursionError, ValueError) as error:
            raise UnreadableFile(TOO_DEEP) from error
        source = buffer[position:end]
        yield line, undecoded(source, line) or value
        position = end
        line += source.count("\n")


def undecoded(source: str, line: int) -> Rejection | None:
    if source.isascii() or not UNDECODED.search(source):
        return None
    return Rejection(line, "it is not UTF-8 text; save the file as UTF-8")


def not_json(error: json.JSONDecodeError) -> str:
    return f"it is not JSON ({error.msg.lower()}, column {error.colno})"
