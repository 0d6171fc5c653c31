"""The shapes of charts of papers over the years. Each is drawn in a square from 0 to 100."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import Array

MIN_YEARS = 3
RECENT_YEARS = 3
MAX_TICKS = 6


class Bar(NamedTuple):
    year: int
    papers: int
    x: float
    y: float
    width: float


@dataclass(frozen=True)
class Trend:
    years: Array
    papers: Array
    all_papers: Array  # of each year, on any topic

    def __bool__(self) -> bool:
        return len(self.years) >= MIN_YEARS and bool(self.papers.any())

    @property
    def peak(self) -> int:
        return int(self.papers.max())

    @property
    def bars(self) -> list[Bar]:
        step = 100 / len(self.years)
        tops = heights(self.papers, self.peak).tolist()
        years = zip(self.years.tolist(), self.papers.tolist(), tops, strict=True)
        return [
            Bar(year, papers, round((place + 0.1) * step, 2), top, round(0.8 * step, 2))
            for place, (year, papers, top) in enumerate(years)
        ]

    @property
    def outline(self) -> str:
        return band(np.zeros(len(self.years)), self.papers, self.peak)

    @property
    def ticks(self) -> list[tuple[int, float]]:
        """Round years, and how far along each stands."""
        step = next(n for n in (1, 2, 5, 10) if len(self.years) / n <= MAX_TICKS or n == 10)
        return [(bar.year, bar.x + bar.width / 2) for bar in self.bars if bar.year % step == 0]

    @property
    def direction(self) -> str:
        """Whether its share of all papers has lately risen or fallen, by more than chance would."""
        recent = slice(-RECENT_YEARS, None)
        before = slice(-3 * RECENT_YEARS, -RECENT_YEARS)
        papers = self.papers[recent].sum() + self.papers[before].sum()
        all_recent = self.all_papers[recent].sum()
        all_before = self.all_papers[before].sum()
        if not (papers and all_recent and all_before):
            return ""
        share = all_recent / (all_recent + all_before)
        excess = self.papers[recent].sum() - papers * share
        by_chance = 2.5 * np.sqrt(papers * share * (1 - share))
        if abs(excess) < max(by_chance, 0.25 * papers * share):
            return ""
        return "rising" if excess > 0 else "falling"


def heights(values: Array, peak: int) -> Array:
    return (100 - 100 * values / max(peak, 1)).round(1)


def band(lower: Array, upper: Array, peak: int) -> str:
    """The corners of the area between two lines, for an SVG polygon."""
    across = ((np.arange(len(upper)) + 0.5) * 100 / len(upper)).round(1)
    xs = np.concatenate([across, across[::-1]]).tolist()
    ys = heights(np.concatenate([upper, lower[::-1]]), peak).tolist()
    return " ".join(f"{x:g},{y:g}" for x, y in zip(xs, ys, strict=True))


def stacked(trends: list[Trend]) -> list[str]:
    """A band for each, the first at the bottom."""
    tops = np.cumsum([trend.papers for trend in trends], axis=0)
    return [band(top - t.papers, top, tops.max()) for t, top in zip(trends, tops, strict=True)]
