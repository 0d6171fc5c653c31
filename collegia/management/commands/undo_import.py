from typing import Any

from django.core.management.base import CommandError

from collegia.management.terminal import CollegiaCommand
from scholars.importing.undoing import NothingToUndo, undo_import


class Command(CollegiaCommand):
    help = "Remove what the latest import or harvest added, and restore what it changed."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self.note(undo_import())
        except NothingToUndo as error:
            raise CommandError(error) from error
