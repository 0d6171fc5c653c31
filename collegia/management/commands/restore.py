from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from collegia.hosting.backups import Refused, restore
from collegia.management.terminal import CollegiaCommand


class Command(CollegiaCommand):
    help = "Fill this installation from a backup, made by this release or an earlier one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--replace", action="store_true", help="even if it is in use; a copy is saved first"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            copy = restore(options["file"], replace=options["replace"])
        except Refused as refusal:
            raise CommandError(f"Nothing was restored: {refusal}.") from refusal
        if copy:
            self.note(f"What was here before is in {copy}.")
        self.note("Restored. Start Collegia again, and it will build.")
