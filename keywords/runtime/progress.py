"""How long work tells a terminal or a job row where it has got to."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, stage: str, done: int = 0, total: int = 0) -> None:
        """`done` of `total` steps of `stage` are finished. A total of 0 means unknown."""


def silent(stage: str, done: int = 0, total: int = 0) -> None:
    """Report to no one."""
