"""Precision and Cohen's kappa, from two judges' verdicts on some recommendations."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from scholars.formats.archives import opened
from scholars.formats.errors import UnreadableFile
from scholars.formats.tables import column_key, read_tables
from scholars.records import Rejection

JUDGE = ("judge", "rater", "verdict", "reviewer", "assessor")
VERDICTS = dict.fromkeys(["yes", "y", "1", "1.0", "true", "relevant"], True) | dict.fromkeys(
    ["no", "n", "0", "0.0", "false", "irrelevant", "not relevant"], False
)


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
        first, second = ((self.both_yes + own) / total for own in self[2:])
        chance = first * second + (1 - first) * (1 - second)
        observed = (self.both_yes + self.both_no) / total
        return (observed - chance) / (1 - chance) if chance < 1 else None

    def __str__(self) -> str:
        precision, kappa = (
            "undefined" if v is None else f"{v:.3f}" for v in (self.precision, self.kappa)
        )
        return (
            f"Of {sum(self):,} recommendations, both said yes to {self.both_yes:,} and no to "
            f"{self.both_no:,}. Precision where they agree: {precision}. Cohen’s kappa: {kappa}."
        )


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
                line, cells = row[0], row[1] + [""] * len(header)
                said = [cells[place].strip().lower().rstrip(".") for place in judge_columns(header)]
                if unknown := [word for word in said if word not in VERDICTS]:
                    raise UnreadableFile(f"line {line} has “{unknown[0][:40]}”, not yes or no")
                counts[tuple(VERDICTS[word] for word in said)] += 1
    if not counts:
        raise UnreadableFile("it has no rows under two columns such as “Judge 1” and “Judge 2”")
    return Agreement(
        counts[True, True], counts[False, False], counts[True, False], counts[False, True]
    )
