"""Events as the journal stores them: a format version, a kind, and JSON.

An event is stored under the oldest format that can say it. So during an upgrade an older process
goes on with every table that uses nothing new, and misreads none of the others.
"""

from dataclasses import fields
from typing import get_args

import msgspec

from game import events as game_events
from game.rules import Rules
from game.words import Refused, text
from rooms.table import events
from rooms.table.events import Event

FORMAT_VERSION = 2
"""The newest that this program reads."""

_DECODERS = {kind.__name__: msgspec.json.Decoder(kind) for kind in get_args(Event)}

_NEW_KINDS = (
    events.Arranged,
    events.Switched,
    events.Checking,
    events.Rekeyed,
    events.Erased,
    events.Planned,
    events.Invited,
    events.Uninvited,
    events.PutOnHold,
    events.PartyEnded,
    game_events.Undone,
)
_LAST_OLD_FIELD = {
    events.Opened: "papers",
    events.Seat: "paper",
    events.Paper: "name",
    Rules: "own",
    game_events.Won: "ticket",
    game_events.Paused: "seen",
    game_events.Closing: "at",
}
"""Whatever comes after these fields is new in format 2."""


def _new_fields(kind: type, last_old: str) -> dict[str, object]:
    names = [each.name for each in fields(kind)]
    added = fields(kind)[names.index(last_old) + 1 :]
    return {
        each.name: each.default_factory() if callable(each.default_factory) else each.default
        for each in added
    }


_NEW_FIELDS = {kind: _new_fields(kind, last) for kind, last in _LAST_OLD_FIELD.items()}


class UnknownFormatError(Refused):
    """It was stored by a later version of the program."""

    def __init__(self) -> None:
        message = text("This site cannot open that yet. Try again once it has been updated.")
        super().__init__("unavailable", message)


def encode(event: Event) -> tuple[int, str, str]:
    return 2 if _is_new(event) else 1, type(event).__name__, msgspec.json.encode(event).decode()


def decode(version: int, kind: str, data: str) -> Event:
    if version > FORMAT_VERSION or kind not in _DECODERS:
        raise UnknownFormatError
    event: Event = _DECODERS[kind].decode(data)
    return event


def _is_new(thing: object) -> bool:
    """Whether format 1 lacks it, or any field that it or its parts make use of."""
    added = _NEW_FIELDS.get(type(thing), {})
    if isinstance(thing, _NEW_KINDS) or any(getattr(thing, k) != v for k, v in added.items()):
        return True
    match thing:
        case events.Opened():
            return any(map(_is_new, (thing.rules, *thing.seats, *thing.papers)))
        case events.HandedOut(parts) | events.Printed(parts):
            return any(map(_is_new, parts))
        case events.Seated(seat):
            return _is_new(seat)
    return False
