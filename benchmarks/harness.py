"""Drive a fresh installation from outside, as a user's shell and browser would."""

import gzip
import http.client
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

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


def read_records(path: Path) -> list[dict[str, Any]]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@contextmanager
def scratch_file(records: Iterable[dict[str, Any]]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="collegia-benchmark-") as folder:
        path = Path(folder) / "records.jsonl"
        with path.open("w") as file:
            file.writelines(f"{json.dumps(record)}\n" for record in records)
        yield path


def open_installation() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "collegia.settings"
    django.setup()


def measure(*arguments: str) -> tuple[float, float]:
    """A command's seconds, and the peak memory in GB of it and its children together."""
    started = time.perf_counter()
    peak = 0
    process = psutil.Popen([*COLLEGIA, *arguments], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(min(0.01 + (time.perf_counter() - started) / 100, 0.2))
    if process.returncode:
        raise SystemExit(f"{arguments[0]} failed")
    return time.perf_counter() - started, peak / 1e9


@contextmanager
def server(*options: str) -> Iterator[int]:
    """The port of a running `serve`, or 0 if it runs no web server."""
    command = [*COLLEGIA, "serve", "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr
            for line in process.stderr:
                announced = re.search(r"is running( at http://.*:(?P<port>\d+)/)?", line)
                if announced:
                    break
            else:
                raise SystemExit("serve ended before it was ready")
            yield int(announced["port"] or 0)
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate()


class Browser(http.client.HTTPConnection):
    """It keeps its connection open, as browsers do."""

    def __init__(self, port: int) -> None:
        super().__init__("127.0.0.1", port, timeout=120)

    def fetch(self, method: str, address: str, body: bytes, headers: dict[str, str]) -> float:
        """Its milliseconds. Raises OSError unless it succeeds."""
        started = time.perf_counter()
        self.request(method, address, body, headers)
        response = self.getresponse()
        response.read()
        if response.status >= 400:
            raise OSError(f"{address} answered {response.status}")
        return 1000 * (time.perf_counter() - started)
