from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model


def insert_rows(
    model: type[Model],
    columns: Sequence[str],
    rows: Iterable[Sequence[Any]],
    database: BaseDatabaseWrapper = connection,
) -> None:
    """For rows of plain values whose keys are not needed: several times faster than the ORM."""
    quote, ready = database.ops.quote_name, list(rows)
    table = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with database.cursor() as cursor, database.wrap_database_errors:
        if database.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in ready:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", ready)
