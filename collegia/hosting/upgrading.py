"""Bring the database up to this release."""

import sys

from django.core.management import call_command
from django.db import connection

from collegia.hosting.schema import Schema
from collegia.hosting.sequences import high_water_marks, raise_marks
from scholars.locks import lock


def migrate_if_needed() -> None:
    with lock("migrate"):
        schema = Schema(connection)
        if not schema.is_behind():
            return
        marks = {}
        if schema.applied:
            from collegia.hosting.backups import save_a_copy

            marks = high_water_marks(connection)
            copy = save_a_copy("before-upgrade")
            print(f"Upgrading the database, after saving {copy}", file=sys.stderr)
        call_command("migrate", verbosity=0, skip_checks=True)
        raise_marks(connection, marks)  # SQLite forgets a table's when a migration remakes it
