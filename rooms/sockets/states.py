"""Makes each socket's `state`. In a crowd, what does not change is worked out only once."""

from collections.abc import Callable, Collection
from functools import cache, partial

import msgspec

from game.state import Game
from game.tickets import Ticket
from rooms.language.translate import say
from rooms.sockets.connection import Connection
from rooms.table import messages
from rooms.table.brief import ALWAYS_ABOVE_SEATS, Brief, Cuts
from rooms.table.messages import Message
from rooms.table.state import Table


def is_brief(table: Table, connection: Connection) -> bool:
    return connection.is_brief or table.size > ALWAYS_ABOVE_SEATS


class States:
    __slots__ = ("_cuts", "_game_id", "_marks", "_outcome", "_patterns")

    def __init__(self, marks: messages.Marks) -> None:
        self._marks = marks
        self._game_id: str | None = None
        self._patterns: dict[tuple[str, int, tuple[int, ...]], Message] = {}
        self._outcome: tuple[Game, Message] | None = None
        self._cuts: Cuts = {}

    def of(
        self, table: Table, here: Collection[str], now: float
    ) -> Callable[[Connection], Message]:
        """What each socket is to be sent of the table as it is now."""
        if (game_id := table.game.id if table.game else None) != self._game_id:
            self._game_id, self._patterns, self._outcome, self._cuts = game_id, {}, None, {}
        known = self._patterns_of if table.is_crowd else None

        @cache
        def whole(language: str, *, every_score: bool) -> Message:
            translate, outcome = partial(say, language), self._outcome_of(table)
            return messages.for_everyone(
                table, translate, here, now, every_score=every_score, known=outcome
            )

        @cache
        def brief(language: str) -> Brief:
            made = Brief(table, whole(language, every_score=True), self._cuts)
            self._cuts = made.cuts
            return made

        def state_for(connection: Connection) -> Message:
            device, language = connection.device, connection.language
            if is_brief(table, connection):
                common = brief(language).for_seats(table.seats_of(device))
            else:
                common = whole(language, every_score=False)
            return messages.state(table, device, self._marks, common, known)

        return state_for

    def _outcome_of(self, table: Table) -> Message | None:
        if not (table.is_crowd and table.game and table.phase == "ended"):
            return None
        if self._outcome is None or self._outcome[0] is not table.game:
            self._outcome = table.game, messages.outcome(table, table.game)
        return self._outcome[1]

    def _patterns_of(self, game: Game, ticket: Ticket) -> Message:
        """Kept as JSON, which is a tenth of the size and costs the collector nothing."""
        key = game.id, ticket.id, game.hands[ticket.seat]
        if key not in self._patterns:
            found = messages.patterns(game, ticket).items()
            self._patterns[key] = {name: msgspec.Raw(msgspec.json.encode(v)) for name, v in found}
        return self._patterns[key]
