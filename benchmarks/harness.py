"""Drive a fresh installation from outside, as a user's shell and browser would."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import django
import psutil

COLLEGIA = [sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py")]


@contextmanager
def installation() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="collegia-benchmark-") as folder:
        os.environ["COLLEGIA_DATA_DIR"] = folder
        yield Path(folder)


@contextmanager
def imported(path: Path) -> Iterator[None]:
    """A fresh installation that holds the file's records, open in this process."""
    with installation():
        measure("import_records", str(path))
        measure("export", "scholars")  # which resolves the authors
        open_installation()
        yield


def open_installation() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "collegia.settings"
    django.setup()


def measure(*arguments: str) -> tuple[float, float]:
    """A command's seconds, and the peak memory in GB of it and its children together."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([*COLLEGIA, *arguments], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.05)
    if process.returncode:
        raise SystemExit(f"{arguments[0]} failed")
    return time.perf_counter() - started, peak / 1e9


@contextmanager
def server() -> Iterator[int]:
    """The port of a running `serve`."""
    command = [*COLLEGIA, "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr
            ports = (re.search(r"running at http://.*:(\d+)/", line) for line in process.stderr)
            yield int(next(filter(None, ports))[1])
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate()
