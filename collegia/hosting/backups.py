"""A backup is a SQLite file, whichever database it came from, so migrations can bring it up to
any later release."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.cache import cache
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils import timezone

from collegia.hosting.connections import SQLITE_FILE
from collegia.hosting.schema import Schema
from collegia.hosting.sequences import high_water_marks, raise_marks
from collegia.hosting.serving import run_collegia
from keywords.runtime.batches import batched
from scholars.database.bulk import insert_rows
from scholars.database.locks import lock
from scholars.jobs.queue import fail_unfinished_jobs
from scholars.models import Paper
from scholars.works.upgrading import finish_upgrade

DERIVED = {"keywords_storedanalysis", "recommender_publication"}  # tables
COPIES_KEPT = 3
# Ids were handed out after a backup was made, and no one knows how many. A restore skips these.
ID_GAP = 1_000_000
SNAPSHOT = {"sqlite": "BEGIN", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}


class Refused(Exception):
    pass


def back_up(path: Path) -> None:
    """As the database stood at one moment. No one has to wait for it."""
    if path.exists():
        raise Refused(f"{path} exists already, and is left as it is")
    if not path.parent.is_dir():
        raise Refused(f"there is no folder {path.parent}")
    with TemporaryDirectory(prefix=".collegia-", dir=path.parent) as folder:
        draft = Path(folder) / SQLITE_FILE
        draft.touch(mode=0o600)
        with snapshot(), opened(draft) as file, file.schema_editor() as editor:
            models: list[Any] = [*Schema(connection).models(), MigrationRecorder.Migration]
            for model in models:
                if not model._meta.auto_created:
                    editor.create_model(model)
            copy_rows(models, connection, file)
            raise_marks(file, high_water_marks(connection))
            editor.execute("CREATE TABLE secrets AS SELECT %s AS secret_key", [settings.SECRET_KEY])
        draft.rename(path)


def save_a_copy(occasion: str) -> Path:
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    path = folder / f"{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"
    back_up(path)
    for old in sorted(folder.glob(f"{occasion}-*.sqlite3"))[:-COPIES_KEPT]:
        old.unlink()
    return path


def restore(path: Path, *, replace: bool = False) -> Path | None:
    """Whole or not at all. If it replaces anything, it gives the copy that was made of that."""
    with lock("build"), lock("records"):
        in_use = Paper.objects.exists() or User.objects.exists()
        if in_use and not replace:
            raise Refused("this installation has records or accounts; --replace replaces them")
        with up_to_date(path) as file:
            copy = save_a_copy("before-restore") if in_use else None
            with transaction.atomic():
                replace_rows(Schema(file).models(), file)
                marks = high_water_marks(file)
                raise_marks(connection, {table: mark + ID_GAP for table, mark in marks.items()})
                fail_unfinished_jobs()
                finish_upgrade()
            if "secrets" in file.introspection.table_names():
                [key] = file.cursor().execute("SELECT secret_key FROM secrets").fetchone()
                (settings.DATA_DIR / "secret_key").write_text(key)
        cache.clear()
    return copy


@contextmanager
def up_to_date(path: Path) -> Iterator[Database]:
    """A migrated copy of a backup, or of an installation's own SQLite file."""
    with TemporaryDirectory(dir=settings.DATA_DIR / "work") as folder:
        copy = Path(folder) / SQLITE_FILE
        try:
            source = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
            with closing(source), closing(sqlite3.connect(copy)) as target:
                source.backup(target)
                [verdict] = target.execute("PRAGMA quick_check").fetchone()
                target.execute("SELECT 1 FROM scholars_paper")
            if verdict != "ok":
                raise sqlite3.DatabaseError("it is damaged")
        except sqlite3.DatabaseError as error:
            raise Refused(f"{path} is not a whole backup of Collegia ({error})") from error
        with opened(copy) as file:
            is_behind = Schema(file).is_behind()
            marks = high_water_marks(file)
        if is_behind:
            # Migrations write to the default database, so this takes a process of its own.
            run_collegia("migrate", "-v0", COLLEGIA_DATA_DIR=folder, COLLEGIA_DATABASE_URL="")
        with opened(copy) as file:
            raise_marks(file, marks)  # SQLite forgets a table's when a migration remakes it
            yield file


@contextmanager
def opened(path: Path) -> Iterator[Database]:
    alias = os.fspath(path)
    given = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections.settings[alias] = connections.configure_settings({"default": given})["default"]
    try:
        yield connections[alias]
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


@contextmanager
def snapshot() -> Iterator[None]:
    """Not `atomic`, which on SQLite would keep writers waiting."""
    with connection.cursor() as cursor:
        cursor.execute(SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def replace_rows(models: list[type[Model]], source: Database) -> None:
    """Sequences stay as they are, so the ids of the rows that go are not used again."""
    tables = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    copy_rows(models, source, connection)


def copy_rows(models: list[type[Model]], source: Database, target: Database) -> None:
    for model in models:
        if model._meta.db_table in DERIVED:
            continue
        fields = model._meta.concrete_fields
        columns = [str(field.column) for field in fields]
        rows = model._base_manager.using(source.alias).order_by("pk").values_list()
        for batch in batched(rows.iterator(), 2000):
            insert_rows(model, columns, (prepared(row, fields, target) for row in batch), target)


def prepared(row: Iterable[Any], fields: Iterable[Any], target: Database) -> list[Any]:
    """The row's values as the target database takes them."""
    return [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
