from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from collegia.management.terminal import CollegiaCommand
from collegia.presenters.network.facts import exported
from collegia.presenters.network.query import Query
from recommender.published.current import current_build, needs_build
from recommender.published.exporting import exported_papers, exported_scholars
from scholars.database.locks import lock
from scholars.identity.resolving import resolve_authors
from scholars.network.exports import FORMATS

EXPORTS = {"papers": exported_papers, "scholars": exported_scholars}


class Command(CollegiaCommand):
    help = "Print papers or scholars as JSON Lines, or the network, as the last build found them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("what", choices=[*EXPORTS, "network"])
        parser.add_argument("--format", choices=FORMATS, default="graphml", help="of the network")

    def handle(self, *args: Any, **options: Any) -> None:
        with lock("records"):
            resolve_authors()
            if needs_build():
                self.note("Topics and other findings lag behind the records until you run `build`.")
            if options["what"] == "network":
                self.write_network(options["format"])
            else:
                for row in EXPORTS[options["what"]](current_build()):
                    self.emit(row)

    def write_network(self, format: str) -> None:
        served = current_build()
        if served is None:
            raise CommandError("There is no network yet: run `build` first.")
        for text in exported(Query.of(served, {"everyone": True}), format):
            self.stdout.write(text, ending="")
