"""Messages whose lists do not grow with the hall: the first few, the viewer's own, and a count."""

from collections.abc import Collection
from typing import Any

from rooms.table.messages import Message
from rooms.table.state import Table

MOST_LISTED = 20
ALWAYS_ABOVE_SEATS = 1000

_LISTS = ("scores", "standings", "winners", "champions", "tickets")


Place = tuple[int | None, str]
"""Where a list is in a message: the place of its prize, if it has one, and its name."""
Cuts = dict[Place, tuple[list[Any], dict[int, list[Any]]]]
"""For each list: all of it, and by seat what was cut."""


class Brief:
    """Made once for a message, so that each viewer costs only what is their own."""

    def __init__(self, table: Table, whole: Message, earlier: Cuts | None = None) -> None:
        """With an `earlier` one's `cuts`, a list that has not changed is not gone through again."""
        self._table = table
        self._earlier = earlier or {}
        self.cuts: Cuts = {}
        self.common = self._cut(whole, None)
        if "prizes" in whole:
            self.common["prizes"] = [self._cut(each, at) for at, each in enumerate(whole["prizes"])]

    def for_seats(self, seats: Collection[int]) -> Message:
        """`common` itself, where nothing of theirs was cut."""
        message = self.common
        for (at, name), (_, beyond) in self.cuts.items():
            if own := [item for seat in seats for item in beyond.get(seat, ())]:
                part = message = dict(message)
                if at is not None:
                    prizes = message["prizes"] = list(message["prizes"])
                    part = prizes[at] = dict(prizes[at])
                part[name] = [*part[name], *own]
        return message

    def _cut(self, whole: Message, at: int | None) -> Message:
        part = dict(whole)
        for name in _LISTS:
            if (items := whole.get(name)) is not None:
                part |= {name: items[:MOST_LISTED], f"{name}_count": len(items)}
                if len(items) > MOST_LISTED:
                    before = self._earlier.get((at, name))
                    is_same = before and (before[0] is items or before[0] == items)
                    self.cuts[at, name] = before if before and is_same else self._rest(name, items)
        return part

    def _rest(self, name: str, items: list[Any]) -> tuple[list[Any], dict[int, list[Any]]]:
        beyond: dict[int, list[Any]] = {}
        for item in (_placed(items) if name == "scores" else items)[MOST_LISTED:]:
            beyond.setdefault(self._seat_of(name, item), []).append(item)
        return items, beyond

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
