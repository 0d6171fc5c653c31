"""A repository that cites the world: python -m benchmarks.world FILE [PAPERS] [WORKS]

The file's papers get invented references, with titles made of its words. Each cites some works
that no one has cited yet, some that its authors have cited before, and some that anyone has. A
day's new works then arrive, with abstracts and references, as they would from OpenAlex.
"""

import argparse
import os
import random
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks import tour
from benchmarks.enlarge import enlarged
from benchmarks.everything import build, command, time_stop
from benchmarks.harness import installation, open_installation, read_records, scratch_file, server

REFERENCES = 40
A_DAY = 2000
VISITORS = 200
Fields = dict[str, Any]


class World:
    def __init__(self, papers: list[Fields]) -> None:
        self.chance = random.Random(0)
        self.papers = papers
        self.citations: list[Fields] = []  # a work is here once for each time that it is cited
        self.by_author: dict[str, list[Fields]] = defaultdict(list)
        self.works = 0

    def new_work(self, citing: Fields) -> Fields:
        """Half of its title is from the citing paper, and half from any other."""
        chance, other = self.chance, self.chance.choice(self.papers)
        words = []
        for paper in (citing, other):
            text = f"{paper['title']} {paper.get('abstract', '')}".split()
            start = chance.randrange(max(len(text) - 5, 1))
            words += text[start : start + 5]
        self.works += 1
        ending = chance.choice(["", "er", "son", "ova", "ini"])
        return {
            "doi": f"10.5555/world.{self.works}",
            "title": " ".join(words),
            "year": citing["year"] - int(chance.expovariate(1 / 7)),
            "venue": f"Journal of {chance.choice(other['title'].split())}",
            "authors": [
                {"given": author.get("given", "")[:1], "family": author["family"] + ending}
                for author in other.get("authors", [])
            ],
        }

    def with_references(self, paper: Fields, new: int) -> Fields:
        authors = [author.get("id", "") for author in paper.get("authors", [])]
        references = [self.new_work(paper) for _ in range(new)]
        theirs = [work for author in authors for work in self.by_author[author][-200:]]
        for number in range(max(REFERENCES - new, 0)):
            pool = theirs if number % 2 and theirs else self.citations or references
            references.append(self.chance.choice(pool))
        self.citations += references
        for author in authors:
            self.by_author[author] += references
        return paper | {"references": references}

    def news(self, texts: list[Fields], year: int) -> Iterator[Fields]:
        for number, text in enumerate(texts):
            cited = self.chance.choices(self.citations, k=REFERENCES)
            yield {
                **{name: text[name] for name in ("title", "abstract", "authors") if name in text},
                "id": f"W{number + 1}",
                "doi": f"10.5555/news.{number}",
                "year": year,
                "indexed": True,
                "references": [work["doi"] for work in cited],
            }


def time_feeds() -> None:
    visitors = tour.visitors(VISITORS)
    with server("--only", "web") as port:
        for address in ("/feed/", "/feed/new/", "/researchers/{person}/", "/search/?q={words}"):
            time_stop(port, address, tour.Stop(address), visitors)


def time_a_day(news: list[Fields]) -> None:
    from scholars.citations.outside import store_outside_works
    from scholars.database.locks import lock
    from scholars.records import Record

    started = time.perf_counter()
    with lock("records"):
        store_outside_works([Record.model_validate(work) for work in news])
    storing = time.perf_counter() - started
    seconds = storing + build(f"build, after {len(news):,} new works")
    print(f"  {seconds:.1f} s until they are in the feeds, {storing:.1f} s of it to store them")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("papers", type=int, nargs="?", default=20_000)
    parser.add_argument("works", type=int, nargs="?", default=500_000)
    options = parser.parse_args()
    dated = [record for record in read_records(options.file) if "year" in record]
    stream = enlarged(dated, options.papers + A_DAY)
    papers = sorted(islice(stream, options.papers), key=lambda paper: paper["year"])
    world = World(papers)
    citing = (world.with_references(paper, options.works // len(papers)) for paper in papers)

    os.environ["COLLEGIA_API_RATE"] = "1000000"
    with installation(), scratch_file(citing) as path:
        print(f"{len(papers):,} papers cite {world.works:,} works")
        news = list(world.news(list(stream), papers[-1]["year"]))
        del world
        open_installation()
        command("import_records", path)
        build("build")
        time_a_day(news)
        time_feeds()


if __name__ == "__main__":
    main()
