"""The highest id that each table has handed out. Ids are in addresses and tokens, so one must
never be used again, even when its row is gone."""

from django.db.backends.base.base import BaseDatabaseWrapper as Database

Marks = dict[str, int]  # by table


def high_water_marks(database: Database) -> Marks:
    """For every table that numbers its own rows; 0 if it has never had one."""
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute(
                "SELECT m.name, coalesce(s.seq, 0) FROM sqlite_master m "
                "LEFT JOIN sqlite_sequence s ON s.name = m.name "
                "WHERE m.type = 'table' AND instr(m.sql, 'AUTOINCREMENT')"
            )
            return dict(cursor.fetchall())
        marks = {}
        for table, sequence in postgresql_sequences(database).items():
            cursor.execute(f"SELECT CASE WHEN is_called THEN last_value ELSE 0 END FROM {sequence}")
            [marks[table]] = cursor.fetchone()
        return marks


def raise_marks(database: Database, wanted: Marks) -> None:
    """New rows get ids above these. No mark is lowered, and unknown tables are passed over."""
    marks = high_water_marks(database)
    higher = {table: wanted[table] for table in marks if wanted.get(table, 0) > marks[table]}
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            for table, mark in higher.items():
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, mark])
        else:
            sequences = postgresql_sequences(database)
            for table, mark in higher.items():
                cursor.execute("SELECT setval(%s, %s)", [sequences[table], mark])


def postgresql_sequences(database: Database) -> dict[str, str]:
    """Each one's quoted name, by table."""
    with database.cursor() as cursor:
        return {
            table: database.ops.quote_name(sequence["name"])
            for table in database.introspection.table_names(cursor)
            for sequence in database.introspection.get_sequences(cursor, table)
        }
