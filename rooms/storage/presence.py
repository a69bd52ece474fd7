"""Which processes are alive, and who is connected through each."""

import json
import secrets
from collections.abc import Collection, Mapping

from django.db import connection
from django.db.models import Max

from rooms.models import Process, Visit
from rooms.table.attendance import Devices

ME = secrets.token_hex(8)
DEAD_AFTER_S = 5
FORGOTTEN_AFTER_S = 24 * 3600


def heartbeat(now: float, *, is_caller: bool) -> None:
    if not Process.objects.filter(id=ME).update(seen_at=now):
        Process.objects.filter(seen_at__lt=now - FORGOTTEN_AFTER_S).delete()
        Process.objects.create(id=ME, seen_at=now, is_caller=is_caller)


def caller_seen_at() -> float:
    return Process.objects.filter(is_caller=True).aggregate(at=Max("seen_at"))["at"] or 0


def save_visits(visits: Mapping[str, Devices]) -> None:
    Visit.objects.bulk_create(
        [Visit(table_id=code, process=ME, devices=devices) for code, devices in visits.items()],
        update_conflicts=True,
        unique_fields=["table", "process"],
        update_fields=["devices"],
    )


def others_visits(codes: Collection[str], now: float, failed_at: float) -> dict[str, list[Devices]]:
    """A dead process's sockets count as closed when it was last seen.

    No heartbeat could be written while the database was away, so that time is not counted.
    """
    found: dict[str, list[Devices]] = {code: [] for code in codes}
    if not codes:
        return found
    with connection.cursor() as cursor:
        # Plain SQL: this runs for every call, and building the query would cost more than it does.
        cursor.execute(
            "SELECT table_id, devices, seen_at FROM rooms_visit"
            " LEFT JOIN rooms_process ON rooms_process.id = process"
            f" WHERE process <> %s AND table_id IN ({', '.join(['%s'] * len(codes))})",
            [ME, *codes],
        )
        rows = cursor.fetchall()
    for code, stored, beat_at in rows:
        devices, seen_at = json.loads(stored), max(beat_at or 0, failed_at)
        if now - seen_at > DEAD_AFTER_S:
            devices = {device: left_at or seen_at for device, left_at in devices.items()}
        found[code].append(devices)
    return found
