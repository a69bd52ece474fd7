"""What can happen at a table, beside its game's events.

These are stored, so a field is only ever added, with a default.
"""

from dataclasses import dataclass

from game.events import GameEvent, Started
from game.rules import Rules
from game.tickets import Grid
from rooms.table.party import Guest, Party, Round, Tally

FACES = ("🐯", "🐘", "🐼", "🦁", "🐵", "🐰", "🐸", "🐧", "🌻", "🌈", "🍉", "🚀")


@dataclass(frozen=True, slots=True)
class Seat:
    id: int
    name: str
    device: str | None = None
    """The hash of the token that owns it; None for the computer, and for paper."""
    auto_mark: bool = False
    left: bool = False
    """Gone from the table, and kept until the next game for what it has won."""
    link: str | None = None
    """The hash of a one-time link that moves this seat's device to another browser."""
    link_until: float = 0
    auto_claim: bool = False
    playing: bool = True
    """False for a host or co-host who takes no ticket."""
    cohost: bool = False
    paper: int | None = None
    """The number of the printed ticket that this seat is."""
    name_in_company: str = ""
    """A lone player is called "You". This becomes their name when another phone joins."""
    team: str = ""
    guest: str = ""
    """The pass that it belongs to."""
    is_removed: bool = False
    """It left a party at the host's word, and so loses its points and its pass."""
    face: str = ""

    @property
    def is_marked_for(self) -> bool:
        return self.auto_mark or self.auto_claim

    @property
    def computer(self) -> bool:
        return self.device is None and self.paper is None


@dataclass(frozen=True, slots=True)
class Paper:
    """A printed ticket. Its number is its place among the table's papers."""

    grid: Grid
    strip: int
    """The number of the first ticket of its strip."""
    name: str = ""
    book: tuple[str, ...] = ()
    """At a party, all its tickets, by round (see `books`). `grid` is then the first of them."""
    guest: str = ""


@dataclass(frozen=True, slots=True)
class Opened:
    """The whole table in its lobby: a checkpoint, which makes every earlier event needless."""

    rules: Rules
    capacity: int
    seats: tuple[Seat, ...]
    host: int
    last_seat: int
    past: tuple[str, ...] = ()
    locked: bool = False
    stand_in: int | None = None
    papers: tuple[Paper, ...] = ()
    grow: bool = False
    hall: bool | None = None
    """None where it is simply a matter of having over eight seats."""
    party: Party | None = None
    rounds: tuple[Round, ...] = ()
    tally: Tally | None = None
    guests: tuple[Guest, ...] = ()
    past_parties: tuple[str, ...] = ()
    round_due_at: float | None = None
    is_on_hold: bool = False


@dataclass(frozen=True, slots=True)
class Arranged:
    """New seats or rules, for the next game. A new way of marking applies to everyone seated."""

    rules: Rules
    capacity: int
    grow: bool = False
    hall: bool = False


@dataclass(frozen=True, slots=True)
class Switched:
    """The rules that may change at any time are now these."""

    reactions: bool
    suspense: bool


@dataclass(frozen=True, slots=True)
class Seated:
    """A seat is new, or is now like this."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Forgotten:
    """The host deleted a game's summary, or a party's."""

    game: str


@dataclass(frozen=True, slots=True)
class Printed:
    papers: tuple[Paper, ...]


@dataclass(frozen=True, slots=True)
class HandedOut:
    """As `Seated`, for many paper tickets at once."""

    seats: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class Locked:
    locked: bool


@dataclass(frozen=True, slots=True)
class StoodIn:
    seat: int | None
    """Who has the controls for an absent host; None when the host is back."""


@dataclass(frozen=True, slots=True)
class Checking:
    """One of the staff begins, or stops, checking a shout."""

    seat: int
    on: bool


@dataclass(frozen=True, slots=True)
class Rekeyed:
    """The host has a new key. Only its hash is known, and it is looked up beside the journal."""

    key_hash: str


@dataclass(frozen=True, slots=True)
class Erased:
    """All that is left of a table that its host has erased, so that every process learns of it."""


@dataclass(frozen=True, slots=True)
class Planned:
    """The party is now like this. `id` is used if the table was no party until now."""

    party: Party
    rounds: tuple[Round, ...]
    id: str


@dataclass(frozen=True, slots=True)
class Invited:
    guests: tuple[Guest, ...]


@dataclass(frozen=True, slots=True)
class Uninvited:
    code: str


@dataclass(frozen=True, slots=True)
class PutOnHold:
    """The host stops the next round from starting by itself, or lets it start from `due_at`."""

    on: bool
    due_at: float | None = None


@dataclass(frozen=True, slots=True)
class PartyEnded:
    """Before its last round."""


Event = (
    Opened
    | Arranged
    | Switched
    | Seated
    | Forgotten
    | Printed
    | HandedOut
    | Locked
    | StoodIn
    | Checking
    | Rekeyed
    | Erased
    | Planned
    | Invited
    | Uninvited
    | PutOnHold
    | PartyEnded
    | Started
    | GameEvent
)
