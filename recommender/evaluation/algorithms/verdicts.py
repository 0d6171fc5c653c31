"""Precision and Cohen's kappa, from two judges' verdicts on some recommendations."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from scholars.formats.archives import opened
from scholars.formats.errors import UnreadableFile
from scholars.formats.tables import column_key, read_tables
from scholars.records import Rejection

JUDGE = ("judge", "rater", "verdict", "reviewer", "assessor")
YES = {"yes", "y", "1", "1.0", "true", "relevant"}
NO = {"no", "n", "0", "0.0", "false", "irrelevant", "not relevant"}


class Agreement(NamedTuple):
    both_yes: int
    both_no: int
    only_first: int
    only_second: int

    @property
    def precision(self) -> float | None:
        """Where the judges agree."""
        agreed = self.both_yes + self.both_no
        return self.both_yes / agreed if agreed else None

    @property
    def kappa(self) -> float | None:
        """(observed − chance) / (1 − chance). Undefined where chance alone gives agreement."""
        total = sum(self)
        first = (self.both_yes + self.only_first) / total
        second = (self.both_yes + self.only_second) / total
        chance = first * second + (1 - first) * (1 - second)
        observed = (self.both_yes + self.both_no) / total
        return (observed - chance) / (1 - chance) if chance < 1 else None

    def __str__(self) -> str:
        precision, kappa = as_text(self.precision), as_text(self.kappa)
        return (
            f"Of {sum(self):,} recommendations, both said yes to {self.both_yes:,} and no to "
            f"{self.both_no:,}. Precision where they agree: {precision}. Cohen’s kappa: {kappa}."
        )


def as_text(measure: float | None) -> str:
    return "undefined" if measure is None else f"{measure:.3f}"


def judge_columns(header: list[str]) -> list[int]:
    return [place for place, name in enumerate(header) if column_key(name).startswith(JUDGE)]


def read_verdicts(path: Path) -> Agreement:
    """Every row must hold two verdicts: leaving one out in silence would bias the result."""
    counts: Counter[tuple[bool, ...]] = Counter()
    with opened(path) as file:
        for header, rows in read_tables(file, lambda cells: len(judge_columns(cells)) == 2):
            for row in rows:
                if isinstance(row, Rejection):
                    raise UnreadableFile(str(row))
                line, cells = row
                cells = cells + [""] * len(header)  # a row may stop short
                verdicts = [verdict_in(cells[place], line) for place in judge_columns(header)]
                counts[tuple(verdicts)] += 1
    if not counts:
        raise UnreadableFile("it has no rows under two columns such as “Judge 1” and “Judge 2”")
    return Agreement(
        both_yes=counts[True, True],
        both_no=counts[False, False],
        only_first=counts[True, False],
        only_second=counts[False, True],
    )


def verdict_in(cell: str, line: int) -> bool:
    word = cell.strip().lower().rstrip(".")
    if word not in YES | NO:
        raise UnreadableFile(f"line {line} has “{word[:40]}”, not yes or no")
    return word in YES
