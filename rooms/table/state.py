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
from rooms.table import events
from rooms.table.events import Event, Paper, Seat
from rooms.table.names import likeness

PAST_GAMES_KEPT = 50
MOST_SEATS = 8
"""Any more is a hall."""

_REPEATABLE = (
    events.Seated,
    events.Locked,
    events.StoodIn,
    game_events.PaceSet,
    game_events.Resumed,
)


@dataclass(frozen=True, slots=True)
class Table:
    code: str
    rules: Rules = field(default_factory=Rules)
    capacity: int = 0
    host: int = 0
    stand_in: int | None = None
    locked: bool = False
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
    def is_hall(self) -> bool:
        return self.capacity > MOST_SEATS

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
    def is_one_device(self) -> bool:
        """Pass and play: several people, and all of them on one phone."""
        return len(self.devices) == 1 and len(next(iter(self.devices.values()))) > 1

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
                host=event.host,
                last_seat=event.last_seat,
                past=event.past,
                locked=event.locked,
                stand_in=event.stand_in,
            )
            return _seat(_print(lobby, event.papers), event.seats)
        case events.Arranged(rules, capacity):
            return _arrange(table, rules, capacity)
        case events.Printed(papers):
            return _print(table, papers)
        case events.HandedOut(seats):
            return _seat(table, seats)
        case events.Seated(seat):
            return _seat(table, [seat])
        case events.Forgotten(game):
            return replace(table, past=tuple(each for each in table.past if each != game))
        case events.Locked(locked):
            return replace(table, locked=locked)
        case events.StoodIn(seat):
            return replace(table, stand_in=seat)
        case game_events.Started():
            return replace(table, game=game_state.begin(table.rules, event))
        case _:
            return _play(table, event)


def _arrange(table: Table, rules: Rules, capacity: int) -> Table:
    arranged = replace(table, rules=rules, capacity=capacity)
    if (rules.marking, rules.marking_choice) == (table.rules.marking, table.rules.marking_choice):
        return arranged
    is_auto = rules.marking == "auto"
    return _seat(arranged, (replace(seat, auto_mark=is_auto) for seat in table.seats.values()))


def _play(table: Table, event: game_events.GameEvent) -> Table:
    game = game_state.apply(table.game, event) if table.game else None
    if isinstance(event, game_events.PaceSet):
        return replace(table, game=game, rules=replace(table.rules, pace=event.pace))
    if game and isinstance(event, game_events.Ended):
        return replace(table, game=game, past=(*table.past, game.id)[-PAST_GAMES_KEPT:])
    return replace(table, game=game)


def _print(table: Table, papers: Sequence[Paper]) -> Table:
    printed = table.paper_contents.union(contents(paper.grid) for paper in papers)
    return replace(table, papers=(*table.papers, *papers), paper_contents=printed)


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
