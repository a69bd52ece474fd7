"""Changing seats and their indexes, at a cost that does not grow with the hall."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic

from game.layered import Key, Value, as_dict, revised
from rooms.table.events import Seat
from rooms.table.names import likeness
from rooms.table.state import Table


class _Draft(Generic[Key, Value]):
    """Changes to a mapping, which is left as it was."""

    def __init__(self, mapping: Mapping[Key, Value]) -> None:
        self._mapping = mapping
        self._new: dict[Key, Value] = {}
        self._gone: set[Key] = set()

    def get(self, key: Key) -> Value | None:
        if key in self._new:
            return self._new[key]
        return None if key in self._gone else self._mapping.get(key)

    def __setitem__(self, key: Key, value: Value) -> None:
        self._new[key] = value

    def discard(self, key: Key) -> None:
        self._new.pop(key, None)
        self._gone.add(key)

    def done(self) -> Mapping[Key, Value]:
        return revised(self._mapping, self._new, self._gone)


def with_seats(table: Table, changed: Iterable[Seat]) -> Table:
    changed = list(changed)
    return replace(
        table, **(_of_party(table, changed) if table.party else {}), **_of(table, changed)
    )


def _of_party(table: Table, changed: Sequence[Seat]) -> dict[str, Any]:
    guests, arrived, sizes = _Draft(table.guests), _Draft(table.arrived), Counter(table.team_sizes)
    tally, entrants = table.tally, _Draft(table.tally.entrants)
    for seat in changed:
        if was := table.seats.get(seat.id):
            sizes[was.team] -= was.playing and not was.left
        sizes[seat.team] += seat.playing and not seat.left
        if guest := guests.get(seat.guest):
            guests[seat.guest] = replace(guest, name=seat.name, team=seat.team, seat=seat.id)
            if seat.left:
                arrived.discard(seat.guest)
            else:
                arrived[seat.guest] = None
        if entrant := entrants.get(seat.id):
            now = replace(entrant, name=seat.name, team=seat.team, has_left=seat.left)
            if now != entrant:
                entrants[seat.id] = now
        if seat.is_removed:
            guests.discard(seat.guest)
            entrants.discard(seat.id)
    # The same tally where it has not changed, so that its standings are not worked out again.
    if (entered := entrants.done()) is not tally.entrants:
        tally = replace(tally, entrants=as_dict(entered))
    return {"guests": guests.done(), "arrived": arrived.done(), "team_sizes": sizes, "tally": tally}


def _of(table: Table, changed: Sequence[Seat]) -> dict[str, Any]:
    seats, devices, names = _Draft(table.seats), _Draft(table.devices), _Draft(table.names)
    automatic, cohosts = dict(table.automatic), set(table.cohosts)
    handed_out = _Draft(table.handed_out)
    players, last_seat, stand_in = table.players, table.last_seat, table.stand_in
    for seat in changed:
        if (was := seats.get(seat.id)) and not was.left:
            names.discard(likeness(was.name))
            automatic.pop(was.id, None)
            cohosts.discard(was.id)
            handed_out.discard(was.paper or 0)
            players -= was.playing and not was.computer
            if was.device:
                others = tuple(each for each in devices.get(was.device) or () if each != was.id)
                devices.discard(was.device)
                if others:
                    devices[was.device] = others
            if was.id == stand_in and (seat.left or (was.cohost and not seat.cohost)):
                stand_in = None
        seats[seat.id] = seat
        last_seat = max(last_seat, seat.id)
        if seat.left:
            if table.game is None:
                seats.discard(seat.id)
            continue
        names[likeness(seat.name)] = None
        players += seat.playing and not seat.computer
        if seat.device:
            devices[seat.device] = tuple(sorted((*(devices.get(seat.device) or ()), seat.id)))
        if seat.computer or seat.auto_claim:
            automatic[seat.id] = table.rules.computer if seat.computer else "helped"
        if seat.cohost:
            cohosts.add(seat.id)
        if seat.paper:
            handed_out[seat.paper] = seat.id
    return {
        "seats": seats.done(),
        "devices": devices.done(),
        "automatic": automatic,
        "names": names.done(),
        "cohosts": frozenset(cohosts),
        "handed_out": handed_out.done(),
        "players": players,
        "last_seat": last_seat,
        "stand_in": stand_in,
    }
