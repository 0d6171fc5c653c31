"""Cut a stream of items into lists of a bounded size."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")

# SQLite allows 32,766 parameters in one statement.
QUERY_SIZE = 10_000


def batched(items: Iterable[Item], size: int = QUERY_SIZE) -> Iterator[list[Item]]:
    """
    >>> list(batched("abc", 2))
    [['a', 'b'], ['c']]
    """
    stream = iter(items)
    while batch := list(islice(stream, size)):
        yield batch
