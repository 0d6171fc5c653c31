"""Bring the database up to this release."""

import sys

from django.core.management import call_command
from django.db import connection

from collegia.hosting.schema import Schema
from collegia.hosting.sequences import high_water_marks, raise_marks
from scholars.database.locks import lock


def migrate_if_needed() -> None:
    with lock("migrate"):
        schema = Schema(connection)
        if schema.is_behind():
            migrate(schema)
        apply_new_rules()


def migrate(schema: Schema) -> None:
    marks = {}
    if schema.applied:
        from collegia.hosting.backups import save_a_copy

        marks = high_water_marks(connection)
        copy = save_a_copy("before-upgrade")
        print(f"Upgrading the database, after saving {copy}", file=sys.stderr)
    call_command("migrate", verbosity=0, skip_checks=True)
    raise_marks(connection, marks)  # SQLite forgets a table's when a migration remakes it


def apply_new_rules() -> None:
    """Also after an upgrade that was cut short, or a migration that was run by hand."""
    from scholars.models import Repository  # this module is loaded before Django is set up

    if Repository.get().works_outdated:
        from scholars.works.upgrading import finish_upgrade

        with lock("records"):
            if outcome := finish_upgrade():
                print(outcome, file=sys.stderr)
