from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from filelock import Timeout

from collegia.management.terminal import CollegiaCommand
from scholars.formats.errors import UnreadableFile
from scholars.identity.staff_list import import_staff_list


class Command(CollegiaCommand):
    help = "Replace the staff list with a table of names, ORCIDs, e-mails and departments."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        try:
            count, rejections = import_staff_list(path)
        except Timeout as error:
            raise CommandError(
                "An import or build is using the records; try again soon."
            ) from error
        except UnreadableFile as error:
            raise CommandError(f"Cannot read {path.name}: {error}.") from error
        for rejection in rejections:
            self.note(f"{path.name}, {rejection}")
        self.note(f"People on the staff list: {count:,}. Run `build` to match them to papers.")
