"""Migrates the database, one process at a time."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tambola_site.server.locks import one_at_a_time


def migrate() -> None:
    """With nothing to do this only reads, as the time to start is the time to recover."""
    # On SQLite even the look is locked: two processes cannot both turn a new file to WAL mode.
    if connection.vendor == "sqlite" or _is_behind():
        with one_at_a_time():
            if _is_behind():
                call_command("migrate", interactive=False, verbosity=0)


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
