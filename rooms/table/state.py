"""A table's state. `changes` has every change to it.

Invariants:
- A table is the fold of its events since the last `Opened`, and is never changed in place.
- Seat ids rise in order of arrival and are never used twice.
- The fields from `devices` on index `seats` and `papers`, so that a hall is never searched.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from game import play
from game.computer import Automatic
from game.rules import Rules
from game.state import Game
from game.timing import ANY_SHOUTS_S
from rooms.table.events import Event, Paper, Seat
from rooms.table.party import Guest, Party, Round, Tally

MOST_SEATS = 8
"""At a table that the computer fills, and on one phone."""
MOST_PLAYERS = 10_000
MOST_IN_VIEW = 40
"""Up to so many at a growing table, everyone is told of everyone."""


@dataclass(frozen=True, slots=True)
class Table:
    code: str
    rules: Rules = field(default_factory=Rules)
    """Those of the present round."""
    usual_rules: Rules = field(default_factory=Rules)
    """Those that a round follows where it has none of its own."""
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
    party: Party | None = None
    rounds: tuple[Round, ...] = ()
    tally: Tally = field(default_factory=Tally)
    guests: Mapping[str, Guest] = field(default_factory=dict)
    """By pass, in the order of the list."""
    past_parties: tuple[str, ...] = ()
    """Those that have a results page, this one included."""
    round_due_at: float | None = None
    """When a later round may start by itself."""
    is_on_hold: bool = False
    changes: int = 0
    """Since the last checkpoint: how much has been stored that a person could repeat at will."""
    devices: Mapping[str, tuple[int, ...]] = field(default_factory=dict, repr=False)
    names: Mapping[str, None] = field(default_factory=dict)
    automatic: Automatic = field(default_factory=dict)
    players: int = 0
    """The seats that people have taken, on phones or on paper."""
    cohosts: frozenset[int] = frozenset()
    handed_out: Mapping[int, int] = field(default_factory=dict)
    """Seat by paper number."""
    paper_contents: frozenset[int] = frozenset()
    arrived: Mapping[str, None] = field(default_factory=dict)
    """The passes whose guests have a seat."""
    team_sizes: Mapping[str, int] = field(default_factory=dict)

    @property
    def size(self) -> int:
        """The seats that it has now."""
        return max(self.capacity, self.players) if self.grow or self.guests else self.capacity

    @property
    def free_seats(self) -> int:
        """Those that anyone may take. One is kept for each guest who has yet to come."""
        return max(0, (MOST_PLAYERS if self.grow else self.capacity) - self.players - self.awaited)

    @property
    def awaited(self) -> int:
        return len(self.guests) - len(self.arrived)

    @property
    def round_count(self) -> int:
        return len(self.rounds) or 1

    @property
    def round(self) -> int:
        """From 1: the one being played, or about to be, or just finished."""
        is_between = self.phase == "ended" or self.tally.is_over
        return max(1, len(self.tally.games) + (not is_between))

    def rules_of(self, played: int) -> Rules:
        """Those of the round after so many have been played."""
        rounds = self.rounds[min(played, self.round_count - 1) :]
        return rounds[0].over(self.usual_rules) if rounds else self.usual_rules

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
