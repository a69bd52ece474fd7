"""Events as the journal stores them: a format version, a kind, and JSON.

An event is stored under the oldest format that can say it. So during an upgrade an older process
goes on with every table that uses nothing new, and misreads none of the others.
"""

from typing import get_args

import msgspec

from game.events import Closing, Paused, Won
from game.words import Refused, text
from rooms.table.events import Arranged, Checking, Erased, Event, Opened, Rekeyed, Seated

FORMAT_VERSION = 2
"""The newest that this program reads."""

_DECODERS = {kind.__name__: msgspec.json.Decoder(kind) for kind in get_args(Event)}


class UnknownFormatError(Refused):
    """It was stored by a later version of the program."""

    def __init__(self) -> None:
        message = text("This server is too old to open that. Try again once it has been updated.")
        super().__init__("unavailable", message)


def encode(event: Event) -> tuple[int, str, str]:
    return _version_of(event), type(event).__name__, msgspec.json.encode(event).decode()


def decode(version: int, kind: str, data: str) -> Event:
    if version > FORMAT_VERSION or kind not in _DECODERS:
        raise UnknownFormatError
    event: Event = _DECODERS[kind].decode(data)
    return event


def _version_of(event: Event) -> int:
    match event:
        case Arranged() | Checking() | Rekeyed() | Erased():
            is_new = True
        case Opened():
            named = any(seat.name_in_company for seat in event.seats)
            is_new = event.grow or event.hall is not None or named
        case Seated(seat):
            is_new = bool(seat.name_in_company)
        case Won(count=count):
            is_new = count is not None
        case Paused(cause=cause):
            is_new = cause != "host"
        case Closing(shouts_s=shouts_s):
            is_new = shouts_s > 0
        case _:
            is_new = False
    return 2 if is_new else 1
