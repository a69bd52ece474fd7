"""A table's state, and every change to it.

Invariants:
- A table is the fold of its events since the last `Opened`, and is never changed in place.
- Seat ids rise in order of arrival and are never used twice.
- The fields from `devices` on index `seats` and `papers`, so that a hall is never searched.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NamedTuple

from game import events as game_events
from game import play
from game import state as game_state
from game.computer import Automatic
from game.rules import Rules
from game.state import Game
from game.tickets import contents
from game.timing import ANY_SHOUTS_S
from rooms.table import events
from rooms.table.events import Event, Paper, Seat
from rooms.table.names import likeness
from rooms.table.serials import FIRST_NUMBER

PAST_GAMES_KEPT = 50
MOST_SEATS = 8
"""At a table that the computer fills, and on one phone."""
MOST_PLAYERS = 1000
MOST_IN_VIEW = 40
"""Up to so many at a growing table, everyone is told of everyone."""

_REPEATABLE = (
    events.Seated,
    events.Locked,
    events.StoodIn,
    events.Checking,
    events.Rekeyed,
    game_events.PaceSet,
    game_events.Resumed,
)


@dataclass(frozen=True, slots=True)
class Table:
    code: str
    rules: Rules = field(default_factory=Rules)
    capacity: int = 0
    """The seats that the host asked for."""
    grow: bool = False
    is_hall: bool = False
    """It is run from a console, has no computer players, and only a co-host stands in."""
    host: int = 0
    stand_in: int | None = None
    locked: bool = False
    is_erased: bool = False
    checking: frozenset[int] = frozenset()
    """The staff who are checking a shout. The game is paused while there are any."""
    last_seat: int = 0
    seats: Mapping[int, Seat] = field(default_factory=dict)
    game: Game | None = None
    past: tuple[str, ...] = ()
    """The games played here that have a summary."""
    papers: tuple[Paper, ...] = ()
    changes: int = 0
    """Since the last checkpoint: how much has been stored that a person could repeat at will."""
    devices: Mapping[str, tuple[int, ...]] = field(default_factory=dict, repr=False)
    names: frozenset[str] = frozenset()
    automatic: Automatic = field(default_factory=dict)
    players: int = 0
    """The seats that people have taken, on phones or on paper."""
    cohosts: frozenset[int] = frozenset()
    handed_out: Mapping[int, int] = field(default_factory=dict)
    """Seat by paper number."""
    paper_contents: frozenset[int] = frozenset()

    @property
    def size(self) -> int:
        """The seats that it has now."""
        return max(self.capacity, self.players) if self.grow else self.capacity

    @property
    def free_seats(self) -> int:
        return max(0, (MOST_PLAYERS if self.grow else self.capacity) - self.players)

    @property
    def filled_to(self) -> int:
        """The computer makes the players up to so many."""
        return 0 if self.is_hall else min(self.capacity, MOST_SEATS)

    @property
    def is_crowd(self) -> bool:
        """Its messages are gathered, and name only a few."""
        return self.is_hall or self.players > MOST_IN_VIEW

    @property
    def is_caller_only(self) -> bool:
        return self.capacity == 0

    @property
    def staff(self) -> frozenset[int]:
        return self.cohosts | {self.host}

    def is_staff(self, device: str | None) -> bool:
        return not self.staff.isdisjoint(self.seats_of(device))

    @property
    def phase(self) -> str:
        return self.game.phase if self.game else "lobby"

    @property
    def running(self) -> Game | None:
        return self.game if self.game and self.game.phase != "ended" else None

    def people(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.computer and not seat.left]

    @property
    def is_one_phone(self) -> bool:
        return len(self.devices) == 1

    @property
    def shouts_s(self) -> float:
        """How long the end of a game waits for claims on paper."""
        return ANY_SHOUTS_S if self.handed_out else 0

    def shares_a_phone(self, seat: int) -> bool:
        return len(self.seats_of(self.seats[seat].device)) > 1

    def seats_of(self, device: str | None) -> tuple[int, ...]:
        return self.devices.get(device or "", ())


class Step(NamedTuple):
    event: Event
    table: Table
    """The state that the event leads to."""


def due_at(table: Table) -> float | None:
    """When the caller next has something to do here."""
    return play.due_at(table.game, table.automatic) if table.game else None


def fold(table: Table, happened: Iterable[Event]) -> Table:
    return reduce(apply, happened, table)


def steps_of(table: Table, happened: Iterable[Event]) -> list[Step]:
    return [Step(event, table := apply(table, event)) for event in happened]


def apply(table: Table, event: Event) -> Table:
    changed = _apply(table, event)
    weight = weight_of(event)
    return replace(changed, changes=changed.changes + weight) if weight else changed


def weight_of(event: Event) -> int:
    """What an event adds to `changes`, in seats' worth. A game bounds its own events."""
    match event:
        case events.HandedOut(seats):
            return len(seats)
        case events.Arranged(rules):
            return 1 + len(rules.own)
        case _:
            return isinstance(event, _REPEATABLE)


def _apply(table: Table, event: Event) -> Table:
    match event:
        case events.Opened():
            lobby = Table(
                table.code,
                rules=event.rules,
                capacity=event.capacity,
                grow=event.grow,
                is_hall=event.capacity > MOST_SEATS if event.hall is None else event.hall,
                host=event.host,
                last_seat=event.last_seat,
                past=event.past,
                locked=event.locked,
                stand_in=event.stand_in,
            )
            return _seat(_print(lobby, event.papers), event.seats)
        case events.Arranged():
            return _arrange(table, event)
        case events.Printed(papers):
            return _print(table, papers)
        case events.HandedOut(seats):
            return _seat(table, seats)
        case events.Seated(seat):
            return _seat(_rename_paper(table, seat), [seat])
        case events.Forgotten(game):
            return replace(table, past=tuple(each for each in table.past if each != game))
        case events.Locked(locked):
            return replace(table, locked=locked)
        case events.StoodIn(seat):
            return replace(table, stand_in=seat)
        case events.Checking(seat, on):
            return replace(
                table, checking=table.checking | {seat} if on else table.checking - {seat}
            )
        case events.Rekeyed():
            return table
        case events.Erased():
            return Table(table.code, is_erased=True)
        case game_events.Started():
            return replace(table, game=game_state.begin(table.rules, event))
        case _:
            return _play(table, event)


def _arrange(table: Table, event: events.Arranged) -> Table:
    rules = event.rules
    arranged = replace(
        table, rules=rules, capacity=event.capacity, grow=event.grow, is_hall=event.hall
    )
    if (rules.marking, rules.marking_choice) == (table.rules.marking, table.rules.marking_choice):
        return arranged
    is_auto = rules.marking == "auto"
    return _seat(arranged, (replace(seat, auto_mark=is_auto) for seat in table.seats.values()))


def _play(table: Table, event: game_events.GameEvent) -> Table:
    game = game_state.apply(table.game, event) if table.game else None
    if isinstance(event, game_events.PaceSet):
        return replace(table, game=game, rules=replace(table.rules, pace=event.pace))
    if isinstance(event, game_events.Resumed):
        return replace(table, game=game, checking=frozenset())
    if game and isinstance(event, game_events.Ended):
        past = (*table.past, game.id)[-PAST_GAMES_KEPT:]
        return replace(table, game=game, past=past, checking=frozenset())
    return replace(table, game=game)


def _print(table: Table, papers: Sequence[Paper]) -> Table:
    printed = table.paper_contents.union(contents(paper.grid) for paper in papers)
    return replace(table, papers=(*table.papers, *papers), paper_contents=printed)


def _rename_paper(table: Table, seat: Seat) -> Table:
    """A renamed guest's ticket is printed again under the new name."""
    was = table.seats.get(seat.id)
    if not (seat.paper and was and was.name != seat.name):
        return table
    papers, at = list(table.papers), seat.paper - FIRST_NUMBER
    papers[at] = replace(papers[at], name=seat.name)
    return replace(table, papers=tuple(papers))


def _seat(table: Table, changed: Iterable[Seat]) -> Table:
    seats, devices, automatic = dict(table.seats), dict(table.devices), dict(table.automatic)
    names, cohosts, handed_out = set(table.names), set(table.cohosts), dict(table.handed_out)
    players, last_seat, stand_in = table.players, table.last_seat, table.stand_in
    for seat in changed:
        if (was := seats.get(seat.id)) and not was.left:
            names.discard(likeness(was.name))
            automatic.pop(was.id, None)
            cohosts.discard(was.id)
            handed_out.pop(was.paper or 0, None)
            players -= was.playing and not was.computer
            if was.device and (others := set(devices.pop(was.device)) - {was.id}):
                devices[was.device] = tuple(sorted(others))
            if was.id == stand_in and (seat.left or (was.cohost and not seat.cohost)):
                stand_in = None
        seats[seat.id] = seat
        last_seat = max(last_seat, seat.id)
        if seat.left:
            if table.game is None:
                del seats[seat.id]
            continue
        names.add(likeness(seat.name))
        players += seat.playing and not seat.computer
        if seat.device:
            devices[seat.device] = tuple(sorted((*devices.get(seat.device, ()), seat.id)))
        if seat.computer or seat.auto_claim:
            automatic[seat.id] = table.rules.computer if seat.computer else "helped"
        if seat.cohost:
            cohosts.add(seat.id)
        if seat.paper:
            handed_out[seat.paper] = seat.id
    return replace(
        table,
        seats=seats,
        devices=devices,
        automatic=automatic,
        names=frozenset(names),
        cohosts=frozenset(cohosts),
        handed_out=handed_out,
        players=players,
        last_seat=last_seat,
        stand_in=stand_in,
    )
