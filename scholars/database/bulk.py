"""Write many rows quickly, and without keeping other writers waiting."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from keywords.runtime.batches import Item, batched

Row = TypeVar("Row", bound=Model)


def in_turns(items: Iterable[Item], write: Callable[[list[Item]], object], size: int) -> None:
    """A transaction for each batch. SQLite has one writer at a time, so readers' clicks would
    otherwise wait for the whole, and those that are waiting ask only ten times a second."""
    for number, batch in enumerate(batched(items, size)):
        if number and connection.vendor == "sqlite":
            time.sleep(0.1)
        with transaction.atomic():
            write(batch)


def insert_rows(
    model: type[Model],
    columns: Sequence[str],
    rows: Iterable[Sequence[Any]],
    database: BaseDatabaseWrapper = connection,
) -> None:
    """For rows of plain values whose keys are not needed: several times faster than the ORM."""
    quote = database.ops.quote_name
    ready = list(rows)
    table = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with database.cursor() as cursor, database.wrap_database_errors:
        if database.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in ready:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", ready)


def update_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Each row has the new values and then its id. The ORM's bulk update is far slower."""
    quote = connection.ops.quote_name
    settings = ", ".join(f"{quote(column)} = %s" for column in columns)
    with connection.cursor() as cursor:
        statement = f"UPDATE {quote(model._meta.db_table)} SET {settings} WHERE id = %s"
        cursor.executemany(statement, list(rows))


def save_rows(model: type[Row], rows: Sequence[Row], fields: Sequence[str]) -> None:
    """Write these fields of stored rows. An upsert is far quicker than the ORM's bulk update."""
    model._default_manager.bulk_create(
        rows, batch_size=2000, update_conflicts=True, unique_fields=["id"], update_fields=fields
    )
