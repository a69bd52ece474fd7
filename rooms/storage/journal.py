"""The journal: each table's events, in order."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from django.db import IntegrityError, connection, transaction

from game.events import Ended
from rooms.models import EventRow, Ink, TableRow, Visit
from rooms.storage import codec, marks, owners, parties, summaries
from rooms.table.changes import fold, steps_of
from rooms.table.events import Erased, Event, Forgotten, Opened, Planned, Rekeyed
from rooms.table.state import Step, Table

LIFETIME_S = 24 * 3600
PAPER_LIFETIME_S = 30 * LIFETIME_S
AFTER_THE_DATE_S = 2 * LIFETIME_S
EXPIRED_PAGE_S = 7 * 24 * 3600
"""How long an emptied table's code still leads to the page that says it has expired."""


class Append(NamedTuple):
    code: str
    head: int
    """The last sequence number that the writer knows of."""
    steps: Sequence[Step]
    due_at: float | None
    before: Table | None = None
    """The table as it was at `head`."""


class Loaded(NamedTuple):
    table: Table
    head: int
    expires_at: float
    marks: dict[int, set[int]]


class Tail(NamedTuple):
    events: list[Event]
    head: int
    """The last one's sequence number. A reader that was far behind is given a checkpoint first."""


def lasts_until(table: Table, used_at: float) -> float:
    """Paper may be printed well before the night, and a party be planned long before its date."""
    if table.is_erased:
        return used_at
    date = table.party.date if table.party else None
    usual = used_at + (PAPER_LIFETIME_S if table.papers else LIFETIME_S)
    return max(usual, date.timestamp() + AFTER_THE_DATE_S) if date else usual


def create(code: str, opened: Opened, now: float, key_hash: str = "") -> bool:
    """Begin a table's journal. False if the code is in use."""
    expires_at = lasts_until(Table(code, party=opened.party), now)
    try:
        with transaction.atomic():
            TableRow.objects.create(code=code, head=1, checkpoint=1, expires_at=expires_at)
            _insert([(code, 1, *codec.encode(opened))])
            if key_hash:
                owners.release([code])
                owners.set_key(code, key_hash)
    except IntegrityError:
        return False
    return True


def load(code: str) -> Loaded | None:
    """Raises UnknownFormatError."""
    row = TableRow.objects.filter(code=code).first()
    if row is None:
        return None
    tail = tails({code: row.checkpoint - 1}).get(code, Tail([], 0))
    if isinstance(tail, codec.UnknownFormatError):
        raise tail
    table = fold(Table(code), tail.events)
    marked = marks.read(code, table.game.id) if table.game else {}
    return Loaded(table, tail.head, row.expires_at, marked)


def tails(heads: Mapping[str, int]) -> dict[str, Tail | codec.UnknownFormatError]:
    """What each table's journal holds after the given head; only for those where it holds more."""
    rows: dict[str, list[tuple[int, int, str, str]]] = {}
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH known (code, head) AS (VALUES {', '.join(['(%s, %s)'] * len(heads))})"
            " SELECT code, sequence, version, kind, data FROM known CROSS JOIN rooms_event"
            " WHERE table_id = code AND sequence > head ORDER BY sequence",
            [value for pair in heads.items() for value in pair],
        )
        for row in cursor.fetchall():
            rows.setdefault(row[0], []).append(row[1:])
    found: dict[str, Tail | codec.UnknownFormatError] = {}
    for code, stored in rows.items():
        try:
            found[code] = Tail([codec.decode(*row[1:]) for row in stored], stored[-1][0])
        except codec.UnknownFormatError as unknown:
            found[code] = unknown
    return found


def commit(appends: Iterable[Append], now: float) -> set[str]:
    """Append to many tables in one transaction.

    Returns the codes of those to which another writer got first; nothing is written for them.
    That writer may still be at work, or frozen: to wait for it would hold up every other table.
    """
    overtaken = set()
    can_skip = connection.features.has_select_for_update_skip_locked
    lock = " FOR NO KEY UPDATE SKIP LOCKED" if can_skip else ""
    rows: list[tuple[str | int, ...]] = []
    checkpoints = []
    with transaction.atomic(), connection.cursor() as cursor:
        for code, head, steps, due_at, before in appends:
            cursor.execute(
                "UPDATE rooms_table SET head = %s, due_at = %s, expires_at = %s"
                f" WHERE code = (SELECT code FROM rooms_table WHERE code = %s AND head = %s{lock})",
                (head + len(steps), due_at, lasts_until(steps[-1].table, now), code, head),
            )
            if not cursor.rowcount:
                overtaken.add(code)
                continue
            for sequence, step in enumerate(steps, head + 1):
                rows.append((code, sequence, *codec.encode(step.event)))
                _write_beside(step, before or step.table)
                before = step.table
                if isinstance(step.event, Erased):
                    rows = [row for row in rows if row[0] != code or row[1] == sequence]
                if isinstance(step.event, Opened):
                    checkpoints.append((code, sequence))
        _insert(rows)
        for code, sequence in checkpoints:
            _move_checkpoint(code, sequence)
    return overtaken


def erase(code: str, now: float) -> bool:
    """From outside any server: the table and the results that it lists. False if there is none."""
    while (loaded := load(code)) and loaded.head and not loaded.table.is_erased:
        table = loaded.table
        happened: list[Event] = [*map(Forgotten, table.past + table.past_parties), Erased()]
        if not commit([Append(code, loaded.head, steps_of(table, happened), None)], now):
            return True
    return False


def try_appending(writer: str) -> None:
    """Write more than a page of events, and take them back. Raises if there is no room.

    On a full disk PostgreSQL goes on with small updates, so those do not show that all is well.
    """
    with transaction.atomic():
        _insert([(writer[:6], sequence, 0, "", " " * 1500) for sequence in range(6)])
        transaction.set_rollback(True)


def touch(codes: Collection[str], expires_at: float) -> None:
    """Note that these tables are in use."""
    TableRow.objects.filter(code__in=codes, head__gt=0).update(expires_at=expires_at)


def ended_between(since: float, now: float) -> dict[str, float]:
    """The tables that have just expired, or been erased by another process, and when."""
    return dict(
        TableRow.objects.filter(expires_at__range=(since, now)).values_list("code", "expires_at")
    )


def sweep(now: float, most: int = 200) -> int:
    """Empty some expired tables of everything but their code, and say how many."""
    with transaction.atomic():
        expired = TableRow.objects.filter(expires_at__lt=now, head__gt=0).select_for_update()
        codes = list(expired.order_by("code").values_list("code", flat=True)[:most])
        empty(codes)
        TableRow.objects.filter(expires_at__lt=now - EXPIRED_PAGE_S, head=0).delete()
    return len(codes)


def empty(codes: Collection[str]) -> None:
    with transaction.atomic():
        TableRow.objects.filter(code__in=codes).update(head=0, checkpoint=1, due_at=None)
        _delete_contents(codes)
        owners.release(codes)


def _delete_contents(codes: Collection[str]) -> None:
    for model in (EventRow, Ink, Visit):
        model.objects.filter(table__in=codes).delete()
    parties.release_pictures(codes)


def _insert(rows: Sequence[tuple[str | int, ...]]) -> None:
    # Plain SQL: this runs for every call, and model instances cost more than the insert.
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO rooms_event (table_id, sequence, version, kind, data)"
            " VALUES (%s, %s, %s, %s, %s)",
            rows,
        )


def _move_checkpoint(code: str, sequence: int) -> None:
    """The stretch that ends here is kept, for processes still reading it. Older ones go."""
    row = TableRow.objects.filter(code=code)
    EventRow.objects.filter(table=code, sequence__lt=row.get().checkpoint).delete()
    row.update(checkpoint=sequence)


def _write_beside(step: Step, before: Table) -> None:
    """Whatever must be stored in the same transaction as an event."""
    event, table = step
    if isinstance(event, Forgotten):
        summaries.forget(event.game)
        parties.forget(event.game)
    elif isinstance(event, Rekeyed):
        owners.set_key(table.code, event.key_hash, table.past + table.past_parties)
    elif isinstance(event, Erased):
        _delete_contents([table.code])
    elif isinstance(event, Ended) and table.game:
        summaries.save(table, table.game, event.at)
        parties.save_round(table, event.at)
    elif table.tally.games and (table.tally is not before.tally or isinstance(event, Planned)):
        parties.revise(table)
    if isinstance(event, Planned) and before.party and before.party.picture != event.party.picture:
        parties.release_pictures([table.code], but=event.party.picture)
