"""Transactions that a frozen process cannot keep for long."""

import contextlib
from collections.abc import Iterator

from django.db import connection, transaction

BRIEFLY = "SET LOCAL idle_in_transaction_session_timeout = 2000"


@contextlib.contextmanager
def atomic() -> Iterator[None]:
    """The limit is set for each one, as a pooler such as PgBouncer keeps no session's settings."""
    is_outermost = not connection.in_atomic_block
    with transaction.atomic():
        if is_outermost and connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(BRIEFLY)
        yield
