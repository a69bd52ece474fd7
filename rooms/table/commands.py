"""What can be asked of a table, and the answer's shape."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Annotated, Any, NamedTuple

import msgspec

from game.tickets import Columns, Grid
from rooms.table.attendance import Presence
from rooms.table.events import Event

Strips = Mapping[Columns, Sequence[list[Grid]]]


class Sent(msgspec.Struct, frozen=True, kw_only=True, tag_field="type", tag=str.lower):
    """A command that comes over a socket. Its type is its class's name in lower case."""

    game: str | None = None


class Start(Sent, frozen=True):
    pass


class Pause(Sent, frozen=True):
    seen: int | None = None


class Resume(Sent, frozen=True):
    pass


class Again(Sent, frozen=True):
    pass


class Next(Sent, frozen=True):
    seen: int


class Call(Sent, frozen=True):
    number: Any
    seen: int


class Undo(Sent, frozen=True):
    number: Any
    seen: int


class Pace(Sent, frozen=True):
    pace: Any


class Forget(Sent, frozen=True):
    summary: str


class Arrange(Sent, frozen=True):
    seats: int | None = None
    rules: dict[str, Any] = {}
    grow: bool | None = None
    party: dict[str, Any] = {}
    rounds: list[Any] | None = None


class AddRound(Sent, frozen=True, tag="add_round"):
    rounds: int | None = None
    """How many there are so far, so that a repeat adds no more."""
    title: str = ""
    rules: dict[str, Any] = {}


class EndParty(Sent, frozen=True, tag="end_party"):
    pass


class Hold(Sent, frozen=True):
    on: bool


class Listed(msgspec.Struct, frozen=True):
    name: str
    team: str | None = None


class Invite(Sent, frozen=True):
    guests: tuple[Listed, ...]
    invited: int | None = None
    """How many there are so far, so that a repeat adds no more."""


class Uninvite(Sent, frozen=True):
    code: str = msgspec.field(name="pass")


class Team(Sent, frozen=True):
    seat: int
    team: str | None = None


class Face(Sent, frozen=True):
    seat: int
    face: str


class React(Sent, frozen=True):
    emoji: str


class Add(Sent, frozen=True):
    name: str


class Rename(Sent, frozen=True):
    seat: int
    name: str


class Remove(Sent, frozen=True):
    seat: int


class Lock(Sent, frozen=True):
    locked: bool


class Assist(Sent, frozen=True):
    seat: int
    on: bool


class Cohost(Sent, frozen=True):
    seat: int
    on: bool


class Play(Sent, frozen=True):
    on: bool


class Finish(Sent, frozen=True):
    pass


class Roster(Sent, frozen=True):
    """Answered from the table as it stands, without queueing."""

    query: str = ""
    skip: Annotated[int, msgspec.Meta(ge=0)] = 0
    awaited: bool = False
    """List the guests who have not come, in place of the players."""


class Print(Sent, frozen=True):
    printed: int
    """How many there are so far, so that a repeat prints no more."""
    count: int = 0
    names: tuple[str, ...] = ()


class HandOut(Sent, frozen=True, tag="hand_out"):
    ranges: tuple[tuple[int, int], ...]
    on: bool = True


class Inspect(Sent, frozen=True):
    serial: str


class Find(Sent, frozen=True):
    name: str


class Check(Sent, frozen=True):
    on: bool
    seen: int | None = None
    carry_on: bool = False


class Claims(Sent, frozen=True):
    """Answered from memory, without queueing."""


class NewKey(Sent, frozen=True, tag="new_key"):
    pass


class Shout(Sent, frozen=True):
    serial: str
    prize: str
    seen: int


class Leave(Sent, frozen=True):
    pass


class Link(Sent, frozen=True):
    seat: int


class Marking(Sent, frozen=True):
    auto: bool


class Mark(Sent, frozen=True):
    """Checked against the table, but never journalled."""

    ticket: int
    number: int
    on: bool = True


class Claim(Sent, frozen=True):
    ticket: int
    prize: str
    seen: int


class Probe(Sent, frozen=True):
    pass


SENT: dict[object, type[Sent]] = {
    kind.__struct_config__.tag: kind for kind in Sent.__subclasses__()
}


class Join(msgspec.Struct, frozen=True):
    name: str
    wait: bool = False
    """Watch this game, and play the next."""
    team: str | None = None


class Admit(msgspec.Struct, frozen=True):
    """A new device brings a pass."""

    code: str


class Picture(msgspec.Struct, frozen=True):
    """The host's picture is now the stored one with this id, or none."""

    id: str


class Move(msgspec.Struct, frozen=True):
    """A new device brings a one-time link."""

    link: str


class Reclaim(msgspec.Struct, frozen=True):
    """A new device brings the host's key."""


class Erase(msgspec.Struct, frozen=True):
    """Whoever holds the host's key has asked."""


class Attend(msgspec.Struct, frozen=True):
    """Somebody came or went, or has now been gone a long time."""

    presence: Presence


class Sync(msgspec.Struct, frozen=True):
    """Asks nothing, so that the table is only brought up to date."""


class Tick(msgspec.Struct, frozen=True):
    """The caller asks what has fallen due."""

    interrupted_at: float = 0
    presence: Presence | None = None
    patience_s: float = inf
    """A call that is later than this was held up by some fault, and so counts as interrupted."""


class Request(NamedTuple):
    """A command, with all that `decide` may not find out for itself."""

    command: Sent | Join | Admit | Picture | Move | Reclaim | Erase | Attend | Sync | Tick
    device: str | None = None
    entropy: bytes = b""
    """Fresh random bytes, for whatever the command deals or keeps secret."""
    in_time: bool = False
    """For a tap on an older screen: whether it arrived within the lag allowance."""
    strips: Strips = {}
    """Random ones that were cut beforehand, for a deal to use first."""


class Decision(NamedTuple):
    events: Sequence[Event] = ()
    reply: Mapping[str, object] = {}
