"""Give an installation the database of the released commit, as it is before any upgrade."""

import gzip
import subprocess
import sys
from pathlib import Path

from tests.records import ROOT

RELEASED = ROOT / "tests" / "released" / "3e25c9a"


def unpacked(name, folder):
    folder.mkdir(exist_ok=True)
    (folder / name).write_bytes(gzip.decompress((RELEASED / f"{name}.gz").read_bytes()))
    return folder / name


def lay_out(site):
    """Its database must be empty."""
    if not site.env.get("COLLEGIA_DATABASE_URL"):
        unpacked("collegia.sqlite3", site.data)
        return
    command = [sys.executable, "-m", __name__, unpacked("collegia.sqlite3", site.folder)]
    variables = site.env | {"DJANGO_SETTINGS_MODULE": "collegia.settings"}
    subprocess.run(command, env=variables, cwd=ROOT, check=True)


def copy_into_postgresql(path):
    import django

    django.setup()
    from django.db import connection, transaction

    from collegia.hosting.backups import opened, replace_rows
    from collegia.hosting.schema import Schema
    from collegia.hosting.sequences import high_water_marks, raise_marks

    with opened(path) as file:
        released = Schema(file)
        latest_of_each_app = dict(released.applied)
        Schema(connection).executor.migrate(list(latest_of_each_app.items()))
        with transaction.atomic():
            replace_rows(released.models(), file)
            raise_marks(connection, high_water_marks(file))


if __name__ == "__main__":
    copy_into_postgresql(Path(sys.argv[1]))
