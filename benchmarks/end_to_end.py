"""Time every command and page on a corpus: python -m benchmarks.end_to_end FILE"""

import http.client
import json
import random
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import numpy as np

from benchmarks.harness import installation, measure, open_installation, server

REQUESTS = 200


def time_commands(corpus: str, folder: Path) -> None:
    def report(label: str, *arguments: str) -> None:
        seconds, gigabytes = measure(*arguments)
        print(f"{label:34} {seconds:7.1f} s {gigabytes:6.2f} GB", flush=True)

    report("import_records", "import_records", corpus)
    report("build", "build")
    [manifest] = folder.glob("builds/*/manifest.json")
    for stage, seconds in json.loads(manifest.read_text())["seconds"].items():
        print(f"  {stage:32} {seconds:7.1f} s")
    report("import_records, again", "import_records", corpus)
    report("build, nothing changed", "build")
    report("build --force, text analysed", "build", "--force")
    people = column(folder, "SELECT local_id FROM scholars_scholarid")[:1000]
    if people:
        report("recommend, one person", "recommend", people[0])
        report(f"recommend, {len(people):,} people", "recommend", "--json", *people)
    report("export papers", "export", "papers")
    report("export scholars", "export", "scholars")


def column(folder: Path, query: str) -> list[str]:
    with closing(sqlite3.connect(folder / "collegia.sqlite3")) as database:
        values = [str(value) for (value,) in database.execute(query)]
    random.Random(0).shuffle(values)
    return values


def time_pages(folder: Path) -> None:
    people = column(folder, "SELECT id FROM scholars_scholar")
    busiest = column(folder, "SELECT id FROM scholars_scholar ORDER BY -paper_count LIMIT 200")
    names = column(folder, "SELECT name FROM scholars_scholar")
    titles = column(folder, "SELECT title FROM scholars_paper")[:REQUESTS]
    pages = {
        "home": ["/"],
        "names as one types": [f"/?q={quote(n[: 1 + i % 8])}" for i, n in enumerate(names)],
        "researcher": [f"/researchers/{pk}/" for pk in people],
        "researcher, the 200 busiest": [f"/researchers/{pk}/" for pk in busiest],
        "graph": [f"/network/scene.json?around={pk}" for pk in people],
        "graph, the 200 busiest": [f"/network/scene.json?around={pk}" for pk in busiest],
        "paper": [f"/papers/{pk}/" for pk in column(folder, "SELECT id FROM scholars_paper")],
        "tree of topics": ["/topics/"],
        "search, two words": [f"/search/?q={quote(' '.join(t.split()[-2:]))}" for t in titles],
        "search, a title": [f"/search/?q={quote(title[:500])}" for title in titles],
        "search, a quotation": [
            f"/search/?q=%22{quote(' '.join(t.split()[:3]))}%22" for t in titles
        ],
        "search, a name": [f"/search/?q={quote(name)}" for name in names],
        "topic": [
            f"/topics/{pk}/"
            for pk in column(folder, "SELECT id FROM keywords_topic WHERE successor_id IS NULL")
        ],
    }
    visits = {label: [(path, "") for path in paths] for label, paths in pages.items()}
    open_installation()
    ordinary, busy = sessions(people[:REQUESTS]), sessions(busiest)
    for view in ("", "new/", "communities/", "people/"):
        visits[f"feed/{view}"] = [(f"/feed/{view}", cookie) for cookie in ordinary]
    visits["feed/, the 200 busiest"] = [("/feed/", cookie) for cookie in busy]
    with server() as port:
        for label, own in visits.items():
            if own:
                times = [fetch(port, *own[i % len(own)]) for i in range(REQUESTS)]
                median, slow = np.percentile(times, [50, 95])
                print(f"{label:34} median {median:5.0f} ms   95th percentile {slow:5.0f} ms")


def sessions(scholars: list[str]) -> list[str]:
    """A cookie for each, signed in to an account with 20 papers saved and 20 hidden."""
    from django.contrib.auth.models import User
    from django.test import Client

    from recommender.models import Feedback, Reader
    from scholars.models import Paper

    papers, cookies = list(Paper.objects.values_list("pk", flat=True)), []
    for pk in scholars:
        user = User.objects.create_user(f"reader-{User.objects.count()}")
        reader = Reader.objects.create(user=user, scholar_id=pk)
        Feedback.objects.bulk_create(
            Feedback(reader=reader, paper_id=paper, kind=("saved", "hidden")[n % 2])
            for n, paper in enumerate(random.Random(pk).sample(papers, min(40, len(papers))))
        )
        client = Client()
        client.force_login(user)
        cookies.append(f"sessionid={client.session.session_key}")
    return cookies


def fetch(port: int, path: str, cookie: str) -> float:
    started = time.perf_counter()
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request("GET", path, headers={"Cookie": cookie})
        response = connection.getresponse()
        response.read()
    if response.status != 200:
        raise SystemExit(f"{path} answered {response.status}")
    return 1000 * (time.perf_counter() - started)


if __name__ == "__main__":
    with installation() as data_folder:
        time_commands(sys.argv[1], data_folder)
        time_pages(data_folder)
