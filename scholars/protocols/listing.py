"""Follow a server's paged list into the spool."""

from collections.abc import Hashable, Iterable

from scholars.protocols.errors import HarvestError
from scholars.protocols.spool import RecordSpool
from scholars.records import Item, Rejection, clean_text

MAX_BARREN_PAGES = 200


class Listing:
    """One pass through a paged list. It notices when the server goes round in circles."""

    def __init__(self, spool: RecordSpool, name: str = "") -> None:
        self.spool = spool
        self.name = name
        self.pages = 0
        self.barren_pages = 0  # in a row, that brought nothing new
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
        done = min(len(self.seen), total) if total else len(self.seen)
        self.spool.progress("Fetching records", done, total)
        # A repeated token alone is no loop: some servers keep the place under one token.
        self.barren_pages = 0 if len(self.seen) > before else self.barren_pages + 1
        repeats = self.barren_pages and hash(next_token) in self.tokens
        if next_token and (repeats or self.barren_pages >= MAX_BARREN_PAGES):
            raise HarvestError("The server goes round in circles: its pages bring nothing new.")
        self.tokens.add(hash(next_token))
