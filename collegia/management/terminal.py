"""What commands share: progress on standard error, results on standard output."""

import json
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from keywords.runtime.progress import Progress, silent

if TYPE_CHECKING:
    from recommender.published.current import OpenBuild


class CollegiaCommand(BaseCommand):
    # The checks import every page, which a command has no use for.
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--force-color", "--no-color", "--pythonpath", "--settings", "--traceback", "--verbosity",
        "--version",
    }  # fmt: skip

    def note(self, message: object) -> None:
        self.stderr.write(str(message), style_func=str)

    def emit(self, data: dict[str, Any]) -> None:
        self.stdout.write(json.dumps(data, ensure_ascii=False))

    def required_build(self) -> "OpenBuild":
        """Up to date with the records, which may take a build."""
        # This loads NumPy and SciPy, which most commands do not need.
        from recommender.published.current import current_build, needs_build

        if needs_build():
            call_command("build", stderr=self.stderr)
        if served := current_build():
            return served
        raise CommandError("The build cannot be opened; run `build --force`.")


def read_text(path: Path) -> str:
    from scholars.formats.errors import UnreadableFile
    from scholars.formats.lines import read_lines

    try:
        with path.open("rb") as file:
            return "".join(read_lines(file))
    except UnreadableFile as error:
        raise CommandError(f"Cannot read {path.name}: {error}.") from error


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for each stage, if someone is watching."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress as bars
    from rich.console import Console

    columns = [bars.TextColumn("{task.description:22}"), bars.BarColumn(), bars.TimeElapsedColumn()]
    with bars.Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as display:
        stages: dict[str, bars.TaskID] = {}

        def finish_all() -> None:
            for task in stages.values():
                display.update(task, total=1, completed=1)

        def show(stage: str, done: int = 0, total: int = 0) -> None:
            if stage not in stages:
                finish_all()
                stages[stage] = display.add_task(stage, total=None)
            display.update(stages[stage], completed=done, total=total or None)

        yield show
        finish_all()


def number_between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise ArgumentTypeError(f"“{text}” is not a whole number from {low} to {high}")
        return int(text)

    return number
