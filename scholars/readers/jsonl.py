"""JSON Lines in Collegia's record format."""

import io
import json
import re
from collections.abc import Iterator
from typing import BinaryIO

from pydantic import ValidationError

from scholars.readers.errors import UnreadableFile, describe
from scholars.records import Record, Rejection

MAX_LINE_LENGTH = 20_000_000
MAX_BAD_OR_BLANK_RUN = 100_000
UNDECODED = re.compile(r"[\udc80-\udcff]")


def read(stream: BinaryIO, max_length: int) -> Iterator[Record | Rejection]:
    encoding = json.detect_encoding(stream.read(4))
    stream.seek(0)
    number = length = last_record = 0
    with io.TextIOWrapper(stream, encoding, errors="surrogateescape") as text:
        try:
            while line := text.readline(MAX_LINE_LENGTH + 1):
                number += 1
                length += len(line)
                check_limits(number, len(line), number - last_record)
                if length > max_length:
                    raise UnreadableFile(f"it holds more than the limit of {max_length:,} bytes")
                if line := line.strip().removeprefix("\ufeff"):
                    item = parse(number, line)
                    if isinstance(item, Record):
                        last_record = number
                    yield item
        except UnicodeError as error:
            raise UnreadableFile("it is not text, or was cut short") from error


def check_limits(number: int, length: int, lines_since_record: int) -> None:
    if length > MAX_LINE_LENGTH:
        raise UnreadableFile(
            f"line {number} is longer than the limit of {MAX_LINE_LENGTH:,} characters"
        )
    if lines_since_record > MAX_BAD_OR_BLANK_RUN:
        raise UnreadableFile(f"{MAX_BAD_OR_BLANK_RUN:,} lines in a row hold no JSON Lines record")


def parse(number: int, line: str) -> Record | Rejection:
    if not line.isascii() and UNDECODED.search(line):
        return Rejection(number, "it is not UTF-8 text; save the file as UTF-8")
    try:
        data = json.loads(line, strict=False, parse_constant=lambda _: None)
        if not isinstance(data, dict):
            return Rejection(number, "it is not a record; put one {…} on each line")
        return Record.model_validate({**data, "line": number})
    except ValidationError as error:
        return Rejection(number, describe(error))
    except json.JSONDecodeError as error:
        return Rejection(
            number,
            f"it is not JSON ({error.msg.lower()}, column {error.colno}); "
            "put one whole {…} on each line",
        )
    except (RecursionError, ValueError):
        return Rejection(number, "it is nested too deeply or holds an endless number")
