"""Find and write many rows quickly, and without keeping other writers waiting."""

import json
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model, Q
from django.db.models.expressions import RawSQL

from keywords.runtime.batches import Item, batched

Row = TypeVar("Row", bound=Model)


def among(field: str, numbers: Iterable[int]) -> Q:
    """As `field__in`, but for any number of integers, and several times faster."""
    ordered = sorted(map(int, numbers))
    if connection.vendor == "postgresql":
        listed = RawSQL("SELECT unnest(%s::bigint[])", [f"{{{json.dumps(ordered)[1:-1]}}}"])
    else:
        listed = RawSQL("SELECT value FROM json_each(%s)", [json.dumps(ordered)])
    return Q((f"{field}__in", listed))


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


def insert_numbered(
    model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> list[int]:
    """Gives the new rows' keys, in order. A lock must keep others from adding to the table."""
    keys = model._default_manager.order_by("pk").values_list("pk", flat=True)
    newest = keys.last() or 0
    insert_rows(model, columns, rows)
    return list(keys.filter(pk__gt=newest))


def as_column(value: object) -> object:
    """A field's value as `insert_rows` takes it."""
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False) if value else "[]"
    return value


def update_rows(
    model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]], by: str = "id"
) -> None:
    """Each row has the new values and then its `by`. The ORM's bulk update is far slower."""
    quote = connection.ops.quote_name
    settings = ", ".join(f"{quote(column)} = %s" for column in columns)
    with connection.cursor() as cursor:
        statement = f"UPDATE {quote(model._meta.db_table)} SET {settings} WHERE {quote(by)} = %s"
        cursor.executemany(statement, list(rows))


def save_rows(model: type[Row], rows: Sequence[Row], fields: Collection[str]) -> None:
    """Write these fields of stored rows."""
    database = connections[DEFAULT_DB_ALIAS]  # the proxy is slow to ask for each value
    chosen = [field for field in model._meta.concrete_fields if field.name in fields]
    values = (
        [*(one.get_db_prep_save(getattr(row, one.attname), database) for one in chosen), row.pk]
        for row in rows
    )
    if rows:
        update_rows(model, [str(field.column) for field in chosen], values)
