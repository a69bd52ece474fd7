"""The numbers marked on each ticket. They decide nothing, so they stay out of the journal."""

import json
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db import connection

from rooms.models import Ink
from rooms.storage.transactions import atomic


class TicketMarks(NamedTuple):
    code: str
    game: str
    ticket: int
    numbers: list[int]


def read(code: str, game: str, tickets: Collection[int] | None = None) -> dict[int, set[int]]:
    inks = Ink.objects.filter(table=code, game=game)
    if tickets is not None:
        inks = inks.filter(ticket__in=tickets)
    return {ticket: set(numbers) for ticket, numbers in inks.values_list("ticket", "numbers")}


def save(marked: Iterable[TicketMarks]) -> None:
    rows = [(code, ticket, game, json.dumps(numbers)) for code, game, ticket, numbers in marked]
    with atomic(), connection.cursor() as cursor:
        # Plain SQL, as for events. In order, so that two writers never wait for each other.
        cursor.executemany(
            "INSERT INTO rooms_ink (table_id, ticket, game, numbers) VALUES (%s, %s, %s, %s)"
            " ON CONFLICT (table_id, ticket)"
            " DO UPDATE SET game = excluded.game, numbers = excluded.numbers",
            sorted(rows),
        )
