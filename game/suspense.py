"""How many tickets are one number from a prize. It never says whose."""

from collections.abc import Generator
from itertools import islice

from game.claims import ways
from game.state import Game
from game.tickets import Ticket

PRIZES_WATCHED = 3
TICKETS_AT_ONCE = 50


class Suspense:
    """For one game. Each ticket's ways are worked out once, and kept as bits."""

    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self._ways: dict[str, dict[int, tuple[tuple[int, int], ...]]] = {}

    def nearest(self, game: Game) -> Generator[None, None, tuple[str | None, int]]:
        """Of the next few prizes, the one that most tickets are one number from, and how many.

        It yields now and then on the way, as a hall has many tickets.
        """
        to_win = (
            key
            for key in game.rules.prizes
            if key in game.opened
            and not game.holders(key)
            and not game.rules.prize(key).goes_by_order
        )
        called = sum(1 << number for number in game.called)
        self._ways = {key: self._ways.get(key, {}) for key in islice(to_win, PRIZES_WATCHED)}
        counts, tickets = dict.fromkeys(self._ways, 0), iter(game.tickets.values())
        while some := list(islice(tickets, TICKETS_AT_ONCE)):
            for key in counts:
                counts[key] += sum(self._is_near(game, each, key, called) for each in some)
            yield
        best = max(counts, key=counts.__getitem__, default=None)
        return (best, counts[best]) if best and counts[best] else (None, 0)

    def _is_near(self, game: Game, ticket: Ticket, key: str, called: int) -> bool:
        if (ticket.id, key) in game.bogeys or ticket.id not in game.hands.get(ticket.seat, ()):
            return False
        known = self._ways[key]
        if ticket.id not in known:
            known[ticket.id] = tuple(
                (sum(1 << number for number in way.numbers), way.need)
                for way in ways(game, ticket, key)
            )
        missing = (need - (bits & called).bit_count() for bits, need in known[ticket.id])
        return min(missing, default=0) == 1
