"""Turn a file into records. A reader takes a binary stream and yields records and rejections."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, cast

from keywords.progress import Progress, silent
from scholars.readers import jsonl
from scholars.readers.errors import UnreadableFile
from scholars.records import Record, Rejection

GZIP_SIGNATURE = b"\x1f\x8b"
MAX_UNPACKED_BYTES = 16 * 1024**3


def read_file(path: Path, progress: Progress = silent) -> Iterator[Record | Rejection]:
    """Stream a file's records, packed or not. Raises UnreadableFile where it can go no further."""
    try:
        with path.open("rb") as file:
            if not file.seekable():
                raise UnreadableFile("it is a pipe; save the records to a file first")
            size = path.stat().st_size
            packed = file.peek(2).startswith(GZIP_SIGNATURE)
            stream = cast(BinaryIO, gzip.GzipFile(fileobj=file) if packed else file)
            for count, item in enumerate(jsonl.read(stream, MAX_UNPACKED_BYTES)):
                if count % 500 == 0:
                    progress("Importing", file.tell(), size)
                yield item
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise UnreadableFile("it is damaged or was cut short") from error
    except OSError as error:
        raise UnreadableFile(str(error.strerror or error).lower()) from error
