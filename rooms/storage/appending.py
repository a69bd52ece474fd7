"""The statements that every call goes through. They are plain SQL, as the ORM would cost more."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import msgspec
from django.db import connection

from rooms.storage.transactions import BRIEFLY, atomic

Row = tuple[str, int, int, str, str]
"""An event's table, sequence number, format version, kind and data."""


class Addition(NamedTuple):
    code: str
    head: int
    due_at: float | None
    expires_at: float
    rows: Sequence[Row]


# Rows that another writer holds are skipped: to wait for it would hold up every other table.
_ALL_AT_ONCE = """
WITH given AS (
    SELECT each->>0 AS code, (each->>1)::int AS head, (each->>2)::float8 AS due_at,
        (each->>3)::float8 AS expires_at, each->4 AS events
    FROM jsonb_array_elements(%s::jsonb) AS each
), moved AS (
    UPDATE rooms_table SET head = given.head + jsonb_array_length(events),
        due_at = given.due_at, expires_at = given.expires_at
    FROM given, LATERAL (
        SELECT ctid AS place FROM rooms_table WHERE code = given.code AND head = given.head
        FOR NO KEY UPDATE SKIP LOCKED
    ) AS free
    WHERE rooms_table.ctid = free.place AND rooms_table.head = given.head
    RETURNING events
)
INSERT INTO rooms_event (table_id, sequence, version, kind, data)
SELECT each->>0, (each->>1)::int, (each->>2)::int, each->>3, each->>4
FROM moved, jsonb_array_elements(events) AS each
RETURNING table_id
"""
_ONE_ON_SQLITE = (
    "UPDATE rooms_table SET head = ?, due_at = ?, expires_at = ? WHERE code = ? AND head = ?"
)


@contextmanager
def bare_transaction() -> Iterator[None]:
    """For `append` alone, which on PostgreSQL begins it and so saves two round trips."""
    if connection.vendor != "postgresql":
        with atomic():
            yield
        return
    yield  # After an error the connection is closed, which rolls back.
    with connection.cursor() as cursor:
        cursor.execute("COMMIT")


def append(additions: Sequence[Addition]) -> set[str]:
    """Returns the codes of those that were written: the ones whose head was as given."""
    if connection.vendor == "postgresql":
        opening = "" if connection.in_atomic_block else f"BEGIN; {BRIEFLY};"
        with connection.cursor() as cursor:
            cursor.execute(opening + _ALL_AT_ONCE, [msgspec.json.encode(additions).decode()])
            while cursor.nextset():
                pass
            return {code for (code,) in cursor.fetchall()}
    with connection.wrap_database_errors:
        move = connection.connection.execute
        written = {
            code
            for code, head, due_at, expires_at, rows in additions
            if move(_ONE_ON_SQLITE, (head + len(rows), due_at, expires_at, code, head)).rowcount
        }
    insert([row for each in additions if each.code in written for row in each.rows])
    return written


def insert(rows: Sequence[Row]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO rooms_event (table_id, sequence, version, kind, data)"
            " VALUES (%s, %s, %s, %s, %s)",
            rows,
        )
