"""Join matching records into works, without chaining together records that conflict."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import product

COMPARED = 12  # members of each group, so that a thousand copies do not cost a million comparisons


class Groups:
    """
    >>> groups = Groups(kept_apart=[(1, 3)])
    >>> groups.join(1, 2), groups.join(2, 3), groups.of(2)
    (True, False, [1, 2])
    """

    def __init__(self, kept_apart: Iterable[tuple[int, int]] = ()) -> None:
        self.members: dict[int, list[int]] = {}
        self.rivals: dict[int, list[int]] = defaultdict(list)
        for first, second in kept_apart:
            self.rivals[first].append(second)
            self.rivals[second].append(first)

    def of(self, record: int) -> list[int]:
        return self.members.setdefault(record, [record])

    def all(self) -> list[list[int]]:
        return [group for record, group in self.members.items() if group[0] == record]

    def are_kept_apart(self, first: int, second: int) -> bool:
        smaller, larger = sorted((self.of(first), self.of(second)), key=len)
        return any(self.of(rival) is larger for one in smaller for rival in self.rivals[one])

    def join(
        self, first: int, second: int, conflict: Callable[[int, int], bool] | None = None
    ) -> bool:
        """Whether they are now in one group. Join the strongest matches first."""
        larger, smaller = sorted((self.of(first), self.of(second)), key=len, reverse=True)
        if larger is smaller:
            return True
        if self.are_kept_apart(first, second):
            return False
        others = product(larger[:COMPARED], smaller[:COMPARED])
        if conflict and any(conflict(a, b) for a, b in others if {a, b} != {first, second}):
            return False
        larger.extend(smaller)
        self.members.update(dict.fromkeys(smaller, larger))
        return True
