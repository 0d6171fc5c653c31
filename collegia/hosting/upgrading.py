"""Bring the database up to this release."""

import sys

from django.core.management import call_command
from django.db import connection

from collegia.hosting.schema import Schema
from scholars.locks import lock


def migrate_if_needed() -> None:
    with lock("migrate"):
        schema = Schema(connection)
        if schema.is_behind():
            if schema.applied:
                from collegia.hosting.backups import save_a_copy

                copy = save_a_copy("before-upgrade")
                print(f"Upgrading the database, after saving {copy}", file=sys.stderr)
            call_command("migrate", verbosity=0, skip_checks=True)
        apply_new_rules()


def apply_new_rules() -> None:
    """Also after an upgrade that was cut short, or a migration that was run by hand."""
    from scholars.models import Repository  # this module is loaded before Django is set up

    if Repository.get().works_outdated:
        from scholars.upgrading import finish_upgrade

        if outcome := finish_upgrade():
            print(outcome, file=sys.stderr)
