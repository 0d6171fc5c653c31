"""Bring the database up to this release."""

import sys

from django.core.management import call_command
from django.db import connection

from collegia.hosting.schema import Schema
from scholars.locks import lock


def migrate_if_needed() -> None:
    with lock("migrate"):
        schema = Schema(connection)
        if not schema.is_behind():
            return
        if schema.applied:
            from collegia.hosting.backups import save_a_copy

            copy = save_a_copy("before-upgrade")
            print(f"Upgrading the database, after saving {copy}", file=sys.stderr)
        call_command("migrate", verbosity=0, skip_checks=True)
