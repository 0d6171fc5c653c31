"""Turn a file into records. Its content alone decides which parser is used."""

from collections.abc import Iterator
from pathlib import Path

from keywords.runtime.progress import Progress, silent
from scholars.formats import limits
from scholars.formats.archives import Document, documents, opened
from scholars.formats.detection import parser_for
from scholars.formats.errors import UnknownFormat
from scholars.records import Item, Rejection, is_unreadable


def read_file(path: Path, progress: Progress = silent) -> Iterator[Item]:
    """Stream a file's records, packed or not. Raises UnreadableFile where it can go no further."""
    with opened(path) as file:
        size = path.stat().st_size
        rejected_in_a_row = 0
        for count, item in enumerate(items_in(documents(file, size))):
            if count % 500 == 0:
                progress("Importing", size if file.closed else file.tell(), size)
            rejected_in_a_row = rejected_in_a_row + 1 if is_unreadable(item) else 0
            limits.check_run(rejected_in_a_row)
            yield item


def items_in(contents: Iterator[Document]) -> Iterator[Item]:
    for name, stream in contents:
        try:
            parse = parser_for(stream)
            for item in parse(stream):
                if name and isinstance(item, Rejection):
                    item = item._replace(reason=f"in {name}, {item.reason}")
                yield item
        except UnknownFormat as error:
            if not name:
                raise
            yield Rejection(1, f"{name} was skipped: {error}")
