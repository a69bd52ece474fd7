"""What follows from who is connected: a stand-in for an absent host, and the idle pause."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from game.events import Paused
from rooms.table.events import Event, StoodIn
from rooms.table.state import Table

HAND_OVER_S = 45.0
IDLE_PAUSE_S = 120.0
ONE_DEVICE_PAUSE_S = 3.0

Devices = Mapping[str, float | None]
"""By device: None while it is connected, and then the time at which it left."""


class Presence(NamedTuple):
    """Devices are named by their tokens' hashes. Watchers are not counted."""

    here: Collection[str]
    left_at: Mapping[str, float]
    since: float
    """When the watch began: a device not seen at all has been gone only since then."""
    hand_over_s: float = HAND_OVER_S


def attend(table: Table, presence: Presence, now: float) -> list[Event]:
    return [event for at, event in _coming(table, presence) if at <= now]


def attend_at(table: Table, presence: Presence) -> float | None:
    """When `attend` has something to do, if nobody comes or goes."""
    return min((at for at, _ in _coming(table, presence)), default=None)


def _coming(table: Table, presence: Presence) -> list[tuple[float, Event]]:
    if not presence.here:
        if table.phase != "playing":
            return []
        empty_since = max(presence.left_at.values(), default=presence.since)
        patience_s = ONE_DEVICE_PAUSE_S if table.is_one_device else IDLE_PAUSE_S
        return [(empty_since + patience_s, Paused())]
    if table.seats[table.host].device in presence.here:
        return [(0, StoodIn(None))] if table.stand_in else []
    in_charge = table.seats[table.stand_in or table.host].device or ""
    if in_charge in presence.here:
        return []
    if table.is_hall:
        present = [seat for seat in table.cohosts if table.seats[seat].device in presence.here]
    else:
        present = [seat for device in presence.here for seat in table.seats_of(device)]
    longest_seated = min(present, default=None)
    gone_since = presence.left_at.get(in_charge, presence.since)
    return [(gone_since + presence.hand_over_s, StoodIn(longest_seated))] if longest_seated else []
