from argparse import ArgumentParser
from typing import Any

from collegia.management.terminal import CollegiaCommand, progress_bars
from recommender.published.current import UP_TO_DATE, needs_build


class Command(CollegiaCommand):
    help = "Find topics, communities and the network, in this process, and publish them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--force", action="store_true", help="learn everything anew, changed or not"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not (options["force"] or needs_build()):
            self.note(UP_TO_DATE)
            return
        from recommender.building.steps import build_site  # scikit-learn takes a second to import

        with progress_bars() as progress:
            outcome = build_site(progress, force=options["force"])
        self.note(outcome)
