"""Time the stages of a build, for its manifest."""

import time
from itertools import pairwise

from keywords.runtime.progress import Progress


class StageTimer:
    """Passes progress on, and notes how long each stage takes."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.starts: dict[str, float] = {}

    def __call__(self, stage: str, done: int = 0, total: int = 0) -> None:
        self.starts.setdefault(stage, time.monotonic())
        self.progress(stage, done, total)

    def seconds(self) -> dict[str, float]:
        """A stage ends when the next one starts."""
        spans = pairwise([*self.starts.values(), time.monotonic()])
        return {
            stage: round(end - start, 2)
            for stage, (start, end) in zip(self.starts, spans, strict=True)
        }
