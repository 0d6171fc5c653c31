from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from collegia.hosting.backups import Refused, back_up
from collegia.management.terminal import CollegiaCommand


class Command(CollegiaCommand):
    help = "Save records, decisions, accounts, feedback and the secret key, while the site runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="NEW.sqlite3")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            back_up(options["file"])
        except Refused as refusal:
            raise CommandError(f"No backup was made: {refusal}.") from refusal
        self.note(f"Saved {options['file']}. It holds what people read: keep it private.")
