"""The console's list of people, a page at a time."""

from collections.abc import Collection
from functools import lru_cache

from rooms.table import commands
from rooms.table.messages import Message, seat_of, serial_of
from rooms.table.names import likeness
from rooms.table.state import MOST_PLAYERS, Table

PAGE = 50

# A search asks of everyone, and is made again at each letter typed.
_likeness = lru_cache(maxsize=2 * MOST_PLAYERS)(likeness)


def page(table: Table, command: commands.Roster, here: Collection[str]) -> Message:
    """Those whose name, team or serial holds the query, in order of arrival or of the list."""
    wanted, shown = likeness(command.query), slice(command.skip, command.skip + PAGE)
    if command.awaited:
        awaited = (guest for guest in table.guests.values() if guest.code not in table.arrived)
        guests = [
            each for each in awaited if not wanted or wanted in _likeness(each.name + each.team)
        ]
        rows = [{"pass": g.code, "name": g.name, "team": g.team or None} for g in guests[shown]]
        return {"total": len(guests), "guests": rows}
    found = [
        seat
        for seat in table.people()
        if not wanted
        or wanted in _likeness(seat.name + seat.team + serial_of(table, seat).get("serial", ""))
    ]
    seats = [
        {**seat_of(table, seat), "cohost": seat.cohost, "connected": seat.device in here}
        for seat in found[shown]
    ]
    return {"total": len(found), "seats": seats}
