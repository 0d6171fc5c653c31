"""Hold what a harvest has fetched on disk, so that the import never waits on the network."""

import pickle
from collections.abc import Hashable, Iterable, Iterator
from typing import IO

from keywords.runtime.progress import Progress
from scholars.protocols.errors import HarvestError
from scholars.records import Item, Record, Rejection, clean_text

MAX_BARREN_PAGES = 200


class RecordSpool:
    """The last word on each record, as restarts and overlapping sets bring repeats."""

    def __init__(self, file: IO[bytes], progress: Progress) -> None:
        """`file` must be new and nameless: what it holds is unpickled."""
        self.file, self.progress = file, progress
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


class Listing:
    """One pass through a paged list. It notices when the server goes round in circles."""

    def __init__(self, spool: RecordSpool, name: str = "") -> None:
        self.spool, self.name = spool, name
        self.pages = self.barren_pages = 0
        self.tokens: set[int] = set()
        self.seen: set[Hashable] = set()

    def add_page(self, items: Iterable[Item], next_token: str, total: int = 0) -> None:
        self.pages += 1
        before = len(self.seen)
        for item in items:
            if isinstance(item, Rejection):
                page = f"page {self.pages} {self.name}".strip()
                self.spool.add(item._replace(reason=clean_text(f"{item.reason} ({page})")))
                if item.not_a_paper:  # a long run of these is progress all the same
                    self.seen.add(item.id)
            else:
                self.seen.add(self.spool.add(item))
        self.spool.progress("Fetching records", min(len(self.seen), total or len(self.seen)), total)
        # A repeated token alone is no loop: some servers keep the place under one token.
        self.barren_pages = 0 if len(self.seen) > before else self.barren_pages + 1
        repeats = self.barren_pages and hash(next_token) in self.tokens
        if next_token and (repeats or self.barren_pages >= MAX_BARREN_PAGES):
            raise HarvestError("The server goes round in circles: its pages bring nothing new.")
        self.tokens.add(hash(next_token))
