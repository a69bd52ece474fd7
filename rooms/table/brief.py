"""Messages whose lists do not grow with the hall: the first few, the viewer's own, and a count."""

from collections.abc import Iterable
from typing import Any

from rooms.table.messages import Message
from rooms.table.state import Table

MOST_LISTED = 20
ALWAYS_ABOVE_SEATS = 1000

_LISTS = ("scores", "standings", "winners", "champions", "tickets")


class Brief:
    """Made once for a message, so that each viewer costs only what is their own."""

    def __init__(self, table: Table, whole: Message) -> None:
        self._table = table
        self._beyond: dict[int, list[tuple[int | None, str, Any]]] = {}
        """By seat: what was cut, as the place of its prize (if any), its list and itself."""
        self.common = self._cut(whole, None)
        if "prizes" in whole:
            self.common["prizes"] = [self._cut(each, at) for at, each in enumerate(whole["prizes"])]

    def for_seats(self, seats: Iterable[int]) -> Message:
        """`common` itself, where nothing of theirs was cut."""
        own = [each for seat in seats for each in self._beyond.get(seat, ())]
        message = dict(self.common) if own else self.common
        for at, name, item in own:
            part = message
            if at is not None:
                prizes = message["prizes"] = list(message["prizes"])
                part = prizes[at] = dict(prizes[at])
            part[name] = [*part[name], item]
        return message

    def _cut(self, whole: Message, at: int | None) -> Message:
        part = dict(whole)
        for name in _LISTS:
            if (items := whole.get(name)) is not None:
                part |= {name: items[:MOST_LISTED], f"{name}_count": len(items)}
                for item in (_placed(items) if name == "scores" else items)[MOST_LISTED:]:
                    self._beyond.setdefault(self._seat_of(name, item), []).append((at, name, item))
        return part

    def _seat_of(self, name: str, item: Any) -> int:
        if name == "tickets" and self._table.game:
            return self._table.game.tickets[item].seat
        return int(item["seat"] if isinstance(item, dict) else item)


def _placed(scores: list[Message]) -> list[Message]:
    """A score that is cut off from those above it has to say its own place."""
    places: dict[float, int] = {}
    return [
        {**score, "place": places.setdefault(score["points"], place)}
        for place, score in enumerate(scores, 1)
    ]
