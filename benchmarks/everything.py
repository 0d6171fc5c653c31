"""Time every command, task, page and API route: python -m benchmarks.everything [FILE...]

It does the sample, then each file, then with `--enlarge 700000` a corpus made from the last file.
A corpus's last 100 records are kept back, and imported after the first build.
"""

import json
import os
import shutil
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from threading import Thread
from typing import Any

import networkx as nx
import numpy as np

from benchmarks import tour
from benchmarks.enlarge import enlarged
from benchmarks.harness import (
    Browser,
    installation,
    measure,
    open_installation,
    read_records,
    scratch_file,
    server,
)
from tests.records import SAMPLE
from tests.scholars.harvesting.servers import Server, listed

LATER = 100
VISITORS = 100
SECONDS_A_PAGE = 2  # after which any page but the feed has been asked for enough
RELEARNED_UP_TO = 100_000  # papers


def command(*arguments: object, label: str = "") -> float:
    seconds, gigabytes = measure(*map(str, arguments))
    print(f"{label or arguments[0]:62} {seconds:7.2f} s {gigabytes:6.2f} GB", flush=True)
    return seconds


def timed(label: str, work: Callable[[], object]) -> None:
    started = time.perf_counter()
    work()
    print(f"{label:62} {time.perf_counter() - started:7.2f} s", flush=True)


def build(label: str, *options: str) -> float:
    from recommender.models import PublishedBuild

    seconds = command("build", *options, label=label)
    manifest = json.loads((PublishedBuild.objects.get().folder / "manifest.json").read_text())
    print("  " + ", ".join(f"{stage} {s:.1f}" for stage, s in manifest["seconds"].items()))
    return seconds


def time_builds(corpus: Path, later: Path) -> None:
    from recommender.published.current import current_build

    importing = command("import_records", corpus, label="import_records")
    first = build("build")
    if len(current_build().build.corpus.papers) <= RELEARNED_UP_TO:
        graph = nx.from_scipy_sparse_array(current_build().build.shared_papers)
        started = time.perf_counter()
        sources = min(30, len(graph))
        nx.betweenness_centrality(graph, k=sources, seed=0)
        peer = (time.perf_counter() - started) * len(graph) / sources
        print(f"  networkx's betweenness, from {sources} sources: {peer:,.0f} s,", end=" ")
        print(f"{peer / (importing + first):.1f} times import and build together")
    command("import_records", later, "--source", "later", label=f"import_records, {LATER} more")
    second = build(f"build, after those {LATER}")
    print(f"  {second / first:.2f} of the first")
    command("build", label="build, with nothing changed")


def time_pages() -> None:
    from scholars.models import Scholar

    busiest = Scholar.objects.researchers().order_by("-paper_count").values_list("pk", flat=True)
    ordinary = tour.visitors(VISITORS)
    busy = list(busiest[:VISITORS])
    visits = [(str(stop), stop, ordinary) for stop in tour.stops()]
    prolific = tour.visitors(len(busy), scholars=busy)
    for address in ("/feed/", "/researchers/{person}/"):
        visits.append((f"{address}, those with most papers", tour.Stop(address), prolific))
    with server("--only", "web") as port:
        for label, stop, visitors in visits:
            if "{doi}" in stop.address and not visitors[0].values["doi"]:
                continue
            time_stop(port, label, stop, visitors)


def time_stop(port: int, label: str, stop: tour.Stop, visitors: list[tour.Visitor]) -> None:
    browser = Browser(port)
    times = list[float]()
    for visitor in visitors:
        if sum(times[1:]) < 1000 * SECONDS_A_PAGE or stop.address == "/feed/":
            times.append(browser.fetch(*visitor.request(stop)))
    browser.close()
    median, slow = np.percentile(times, [50, 95])
    print(f"{label:62} {median:5.0f} ms, 95%: {slow:5.0f}, of {len(times)}", flush=True)


def time_tasks(later: Path) -> None:
    """Jobs go from the queue to their end through a real worker. Digests go to no mail server."""
    from django.conf import settings
    from django.test import override_settings

    from recommender import tasks
    from recommender.models import Reader
    from scholars.database.locks import lock
    from scholars.importing.undoing import latest_import
    from scholars.jobs import queue
    from scholars.models import Job

    def wait_for(queued: Job) -> None:
        while queued.active:
            time.sleep(0.02)
            queued.refresh_from_db()
        assert queued.state == Job.State.DONE, queued.message

    def job(kind: str, **fields: Any) -> None:
        timed(f"task: {kind}", lambda: wait_for(queue.queue(kind, **fields)))

    timed("task: catch up", tasks.catch_up)
    readers = list(Reader.objects.values_list("pk", flat=True)[:50])
    Reader.objects.filter(pk__in=readers).update(wants_digest=True)
    with override_settings(HAS_MAIL=True):
        timed(f"task: {len(readers)} digests", lambda: tasks.send_digests_to(readers))
    with server("--only", "worker"):
        job(Job.Kind.BUILD)  # with nothing changed
        # With the lane of builds taken, those that these ask for do not start.
        with lock(f"lane-{Job.Kind.BUILD}"):
            job(Job.Kind.UNDO, arguments={"import": latest_import().pk})
            for kind in (Job.Kind.PREVIEW, Job.Kind.IMPORT):
                shutil.copy(later, settings.MEDIA_ROOT / kind)
                job(kind, subject=f"{LATER} records", upload=kind.value)
            queue.waiting().delete()


def time_questions(folder: Path) -> None:
    from scholars.lookup.public_ids import scholar_ids

    errand = max(tour.errands(10), key=lambda drawn: len(drawn["abstract"]))  # many have none
    people = list(islice(scholar_ids().values(), 1000))
    text = folder / "text.txt"
    text.write_text(errand["abstract"])
    command("recommend", people[0], label="recommend, one person")
    command("recommend", "--json", *people, label=f"recommend, {len(people):,} people")
    command("search", errand["words"])
    command("experts", "--file", text)
    command("compare", errand["title"], errand["abstract"])
    command("check_text", text)
    for what in ("papers", "scholars", "network"):
        command("export", what, label=f"export {what}")


def time_upkeep(folder: Path) -> None:
    command("import_records", "--help", label="import_records --help")
    staff = folder / "staff.csv"
    staff.write_text("Name,Department\nPia Orlund,Ecology\n")
    command("import_staff", staff)
    with Server() as repository:
        Thread(target=repository.serve_forever, daemon=True).start()
        repository.will_answer(listed(*(f"Record {n}" for n in range(LATER))))
        command("harvest", repository.url, label=f"harvest, {LATER} records")
    command("undo_import")
    command("backup", folder / "backup")
    with installation():
        command("restore", folder / "backup")


def time_everything(corpus: Path, later: Path, papers: int) -> None:
    os.environ["COLLEGIA_API_RATE"] = "1000000"
    with installation() as folder:
        open_installation()
        time_builds(corpus, later)
        time_pages()
        time_questions(folder)
        if papers <= RELEARNED_UP_TO:
            command("evaluate", "--json")
        time_tasks(later)
        time_upkeep(folder)


def run(name: str, records: Iterable[dict[str, Any]], papers: int) -> None:
    """In a process of its own, as Django opens one installation in each."""
    print(f"\n{name}: {papers:,} papers", flush=True)
    stream = iter(records)
    with scratch_file(islice(stream, papers - LATER)) as corpus, scratch_file(stream) as later:
        process = get_context("spawn").Process(target=time_everything, args=(corpus, later, papers))
        process.start()
        process.join()
    if process.exitcode:
        raise SystemExit(process.exitcode)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--enlarge", type=int, metavar="PAPERS")
    parser.add_argument("--only-last", action="store_true", help="skip all the other corpora")
    options = parser.parse_args()
    corpora = [(path, 0) for path in (SAMPLE, *options.files)]
    if options.enlarge:
        last_path, _ = corpora[-1]
        corpora.append((last_path, options.enlarge))
    if options.only_last:
        corpora = corpora[-1:]
    for path, size in corpora:
        given = read_records(path)
        run(path.name, enlarged(given, size) if size else given, size or len(given))
