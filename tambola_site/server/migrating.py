"""Migrates the database, one process at a time."""

import contextlib
import sqlite3
from collections.abc import Iterator

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

ADVISORY_LOCK = int.from_bytes(b"tambola")
LONGEST_WAIT_S = 600


def migrate() -> None:
    """With nothing to do this only reads, as the time to start is the time to recover."""
    if connection.vendor == "sqlite":
        # Even the look is locked: two processes cannot both turn a new file to WAL mode.
        with _file_lock(f"{connection.settings_dict['NAME']}.lock"):
            _migrate_if_behind()
    elif _is_behind():
        with _advisory_lock():
            _migrate_if_behind()


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _migrate_if_behind() -> None:
    if _is_behind():
        call_command("migrate", interactive=False, verbosity=0)


@contextlib.contextmanager
def _file_lock(path: str) -> Iterator[None]:
    """SQLite's own lock on an empty file: it works on every system, and dies with its holder."""
    try:
        lock = sqlite3.connect(path, timeout=LONGEST_WAIT_S, isolation_level=None)
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        raise OSError(f"{path}: {error}") from error
    with contextlib.closing(lock):
        yield


@contextlib.contextmanager
def _advisory_lock() -> Iterator[None]:
    with connection.cursor() as cursor:
        # On a busy machine a migration can think for longer than a game's transaction may.
        cursor.execute("SET idle_in_transaction_session_timeout = '60s'")
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
    try:
        yield
    finally:
        connection.close()  # The lock and the longer timeout end with the session.
