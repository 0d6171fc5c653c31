from argparse import ArgumentParser
from typing import Any

from collegia.terminal import CollegiaCommand
from recommender.current import current_site, needs_build
from recommender.exporting import exported_papers, exported_scholars
from scholars.identity.resolving import resolve_authors
from scholars.locks import lock

EXPORTS = {"papers": exported_papers, "scholars": exported_scholars}


class Command(CollegiaCommand):
    help = "Print papers or scholars as JSON Lines, with what the last build found about them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("what", choices=EXPORTS)

    def handle(self, *args: Any, **options: Any) -> None:
        with lock("records"):
            resolve_authors()
            if needs_build():
                self.note("Topics and other findings lag behind the records until you run `build`.")
            for row in EXPORTS[options["what"]](current_site()):
                self.emit(row)
