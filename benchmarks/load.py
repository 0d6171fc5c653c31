"""Twenty signed-in readers at once, with no pause between pages: python -m benchmarks.load FILE

Each goes round the same walk, with papers, people and words drawn evenly from the whole site.
Opening a paper changes a reader's feed, so every feed is ranked anew. The first minute has the
machine to itself, but for this script. In the second, 100 new records are built and published.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from pathlib import Path

import numpy as np

from benchmarks import tour
from benchmarks.harness import (
    COLLEGIA,
    Browser,
    imported,
    measure,
    read_records,
    scratch_file,
    server,
)

READERS = 20
SECONDS = 60
LATER = 100
PAPER = tour.Stop("/papers/{paper}/")
WALK = [
    tour.Stop("/feed/"),
    PAPER,
    tour.SAVE,
    PAPER,
    tour.Stop("/researchers/{person}/"),
    PAPER,
    tour.Stop("/search/?q={words}"),
    PAPER,
    tour.Stop("/topics/{topic}/"),
    tour.Stop("/feed/saved/"),
]


def crowd(label: str, port: int, walk: list[tour.Stop], goes_on: Callable[[], bool]) -> None:
    readers = tour.visitors(READERS)
    errands = cycle(tour.errands(10_000, seed=len(label)))
    times = []
    errors = []

    def read(place: int) -> None:
        browser = Browser(port)
        for step in count(place):
            if not goes_on():
                break
            try:
                request = readers[place].request(walk[step % len(walk)], **next(errands))
                times.append(browser.fetch(*request))
            except OSError as error:
                errors.append(error)
                browser.close()
        browser.close()

    started = time.perf_counter()
    with ThreadPoolExecutor(READERS) as pool:
        list(pool.map(read, range(READERS)))
    seconds = time.perf_counter() - started
    print(f"{label}: {len(times) / seconds:.0f} pages a second for {seconds:.0f} s,", end=" ")
    print(
        f"{np.percentile(times, 95):.0f} ms at 95%, {len(errors)} errors", *errors[:3], flush=True
    )


def for_seconds(seconds: float) -> Callable[[], bool]:
    """Counted from the first call."""
    started = None

    def goes_on() -> bool:
        nonlocal started
        if started is None:
            started = time.monotonic()
        return time.monotonic() < started + seconds

    return goes_on


def load(port: int, later: Path) -> None:
    from recommender.published.current import current_build

    crowd("Warming up", port, WALK, for_seconds(5))
    crowd("No build running", port, WALK, for_seconds(SECONDS))
    before = current_build().edition
    measure("import_records", str(later), "--source", "later")
    build = subprocess.Popen([*COLLEGIA, "build"])
    minute = for_seconds(SECONDS)
    afterwards = for_seconds(5)

    def goes_on() -> bool:
        """For a minute at least, and until five seconds after the build."""
        within_the_minute = minute()
        return build.poll() is None or afterwards() or within_the_minute

    crowd("During a build", port, WALK, goes_on)
    assert current_build().edition != before


if __name__ == "__main__":
    records = read_records(Path(sys.argv[1]))
    with (
        scratch_file(records[:-LATER]) as older,
        scratch_file(records[-LATER:]) as newer,
        imported(older),
    ):
        del records
        measure("build")
        with server("--only", "web") as web:
            load(web, newer)
