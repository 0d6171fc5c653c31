"""Hold what a harvest has fetched on disk, so that the import never waits on the network."""

import pickle
from collections.abc import Hashable, Iterator
from typing import IO

from keywords.runtime.progress import Progress
from scholars.records import Item, Record, Rejection


class RecordSpool:
    """The last word on each record, as restarts and overlapping sets bring repeats."""

    def __init__(self, file: IO[bytes], progress: Progress) -> None:
        """`file` must be new and nameless: what it holds is unpickled."""
        self.file = file
        self.progress = progress
        self.offsets: dict[Hashable, int] = {}
        self.remarks: list[str] = []
        self.listed: set[str] = set()  # the id of every item, even of one that is rejected
        self.not_papers: set[str] = set()
        self.has_records = False

    def add(self, item: Item) -> Hashable:
        key = item if isinstance(item, Rejection) else item.id or repr(item)
        self.offsets[key] = self.file.tell()
        pickle.dump(item, self.file)
        self.listed.add(item.id)
        if isinstance(item, Record):
            self.has_records = True
        elif isinstance(item, Rejection) and item.not_a_paper:
            self.not_papers.add(item.id)
        return key

    def __iter__(self) -> Iterator[Item]:
        for done, offset in enumerate(self.offsets.values()):
            if done % 1000 == 0:
                self.progress("Storing records", done, len(self.offsets))
            self.file.seek(offset)
            yield pickle.load(self.file)
