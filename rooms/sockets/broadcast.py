"""Which messages an event leads to, and for whom.

At a small table nearly any change sends everyone the whole state. In a crowd nothing may cost
players x players: a seat's change goes to its own device, and joins, presence, wins and claims
are gathered into a few messages a second.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count, islice

from game import events
from game.state import Game
from game.tickets import Ticket
from rooms.sockets import crowds
from rooms.sockets.connection import Connection, frame
from rooms.sockets.connections import Connections
from rooms.sockets.near import Near
from rooms.sockets.outbox import Frame
from rooms.sockets.states import States, is_brief
from rooms.table import messages
from rooms.table.brief import Brief
from rooms.table.events import HandedOut, Invited, Printed, Seated, Uninvited
from rooms.table.state import Step, Table
from rooms.timing.clock import Clock
from rooms.timing.throttle import Throttle

WINS_EVERY_S = 0.3
CROWD_EVERY_S = 1.0
CLAIMS_KEPT = 30
CLAIMS_REMEMBERED = 100

_TOLD_SINGLY = (events.Called, events.Won, events.Voided, events.Bogeyed, events.Ended)
_ABOUT_SEATS = (Seated, HandedOut, Printed, Invited, Uninvited, events.Dealt, events.Withdrawn)


class Broadcast:
    def __init__(
        self,
        clock: Clock,
        table: Table,
        connections: Connections,
        marks: messages.Marks,
        relay_claims: Callable[[list[messages.Message]], None],
    ) -> None:
        """`relay_claims` passes claims on to the consoles that other processes hold."""
        self._clock = clock
        self._table = table
        self._connections = connections
        self._marks = marks
        self._relay_claims = relay_claims
        self._all_need_state = False
        self._need_state: set[str | None] = set()
        self._wins: dict[str, None] = {}
        self._claims: list[messages.Message] = []
        self._recent_claims: list[messages.Message] = []
        self._is_over = bool(table.game and messages.awaits_the_end(table.game))
        self._gather_wins = Throttle(clock, WINS_EVERY_S, self._send_wins)
        self._gather_claims = Throttle(clock, WINS_EVERY_S, self._send_claims)
        self._gather_crowd = Throttle(clock, CROWD_EVERY_S, self._send_crowd)
        self._crowd_turns = count()
        self._crowd_turns_owed = 0
        self._states = States(marks)
        self._near = Near(clock, connections, lambda: self._table)

    def greet(self, connection: Connection) -> None:
        """At once: whatever is still going out is older, and is not for this socket."""
        connection.send(self._state_for()(connection))
        self._near.greet(connection)

    def follow(self, step: Step) -> None:
        """Tell of one event. Whole states wait for `flush`, so that a batch costs one each."""
        event = step.event
        if isinstance(event, _TOLD_SINGLY):
            self.flush()
        if self._wins and not isinstance(event, (events.Won, events.Held, *_ABOUT_SEATS)):
            self._send_wins()
        table = step.table
        # Whoever is removed from a party changes everyone's standings.
        is_gathered = (
            self._table.is_crowd
            and table.is_crowd
            and len(table.tally.entrants) == len(self._table.tally.entrants)
        )
        self._table = table
        if table.game is None:
            self._recent_claims.clear()
        elif isinstance(event, events.Undone):
            for claims in (self._claims, self._recent_claims):
                claims[:] = [each for each in claims if each["count"] <= table.game.count]
        if is_gathered and isinstance(event, _ABOUT_SEATS):
            if isinstance(event, Seated):
                self._need_state.add(event.seat.device)
            self._crowd_changed()
        elif table.game is None or not self._tell_singly(table.game, event):
            self._all_need_state = True

    def flush(self) -> None:
        if self._all_need_state:
            self._send_state(self._connections.open)
        elif self._need_state:
            self._send_state(
                [
                    connection
                    for each in self._need_state
                    for connection in self._connections.of(each)
                ]
            )
        self._all_need_state = False
        self._need_state.clear()

    def finish_batch(self) -> None:
        self.flush()
        game = self._table.running
        was_over, self._is_over = self._is_over, bool(game and messages.awaits_the_end(game))
        if game and was_over != self._is_over:
            self._connections.send({"type": "over", "over": self._is_over})
        self._near.count_soon()

    def presence_changed(self) -> None:
        if self._table.is_crowd:
            self._crowd_changed()
        else:
            self._connections.send(messages.presence(self._table, self._connections.presence.here))

    def ticket_changed(self, ticket: Ticket, but: Connection | None = None) -> None:
        table = self._table
        own = self._connections.of(table.seats[ticket.seat].device)
        if table.game and (others := [each for each in own if each is not but]):
            changed = partial(messages.ticket_changed, table, table.game, ticket, self._marks)
            self._connections.each(others, lambda each: each.send(changed()))

    def claimed(self, ticket: int, prize: str, result: object) -> None:
        """Show a claim, good or not, on a hall's consoles."""
        table, game = self._table, self._table.game
        if table.is_crowd and game and ticket in game.tickets:
            who = messages.holder(table, ticket, game.tickets[ticket].seat)
            on_call = (
                game.awards[prize].count_of(ticket) if ticket in game.holders(prize) else game.count
            )
            self._claims.append({**who, "prize": prize, "result": result, "count": on_call})
            del self._claims[:-CLAIMS_KEPT]
            self._gather_claims.ask()

    def _tell_singly(self, game: Game, event: object) -> bool:
        """False if the sockets need the whole state to follow the event."""
        match event:
            case events.Called(opens=opens):
                self._connections.send(messages.call(game, opens))
            case events.Won(prize) | events.Voided(prize):
                self._wins[prize] = None
                if self._table.is_crowd:
                    self._gather_wins.ask()
                else:
                    self._send_wins()
            case events.Held():
                self._connections.send(messages.held(game, self._clock.now()))
            case events.Bogeyed(ticket=ticket):
                self.ticket_changed(game.tickets[ticket])
            case events.Ended():
                self._send_lists(messages.ended(self._table, game))
                return False
            case _:
                return isinstance(event, events.Closing) and not event.shouts_s
        return True

    def _send_wins(self) -> None:
        prizes, self._wins = self._wins, {}
        if game := self._table.game:
            for prize in prizes:
                self._send_lists(messages.won(self._table, game, prize))

    def _send_claims(self) -> None:
        claims, self._claims = self._claims, []
        self.show_claims(claims)
        self._relay_claims(claims)

    def recent_claims(self) -> list[messages.Message]:
        """For a console that has just opened, oldest first. Good claims outlast a restart."""
        table, heard = self._table, self._recent_claims
        known = {(claim["ticket"], claim["prize"]) for claim in heard if claim["result"] == "good"}
        unheard = [
            {
                **messages.holder(table, ticket, seat),
                "prize": key,
                "result": "good",
                "count": award.count_of(ticket),
            }
            for key, award in (table.game.awards.items() if table.game else ())
            for ticket, seat in islice(award.holders.items(), CLAIMS_REMEMBERED)
            if (ticket, key) not in known
        ]
        return sorted(unheard + heard, key=lambda claim: claim["count"])[-CLAIMS_REMEMBERED:]

    def show_claims(self, claims: list[messages.Message]) -> None:
        self._recent_claims = (self._recent_claims + claims)[-CLAIMS_REMEMBERED:]
        for seat in self._table.staff:
            for connection in self._connections.of(self._table.seats[seat].device):
                connection.send({"type": "claims", "claims": claims})

    def _crowd_changed(self) -> None:
        self._crowd_turns_owed = crowds.turns_of(self._table)
        self._gather_crowd.ask()

    def _send_crowd(self) -> None:
        table, connections = self._table, self._connections
        told = crowds.audience(table, connections, next(self._crowd_turns))
        connections.send(messages.crowd(table, connections.presence.here), told)
        self._crowd_turns_owed -= 1
        if self._crowd_turns_owed > 0:
            self._gather_crowd.ask()

    def _send_lists(self, whole: messages.Message) -> None:
        """A message with lists of people, which is encoded once for all who are sent the same."""
        table, brief = self._table, Brief(self._table, whole)
        frames: dict[int, Frame] = {}

        def send(connection: Connection) -> None:
            seats = table.seats_of(connection.device)
            message = brief.for_seats(seats) if is_brief(table, connection) else whole
            if message is not whole and message is not brief.common:
                return connection.send(message)
            if id(message) not in frames:
                frames[id(message)] = frame(message)
            return connection.write(frames[id(message)])

        self._connections.each(self._connections.open, send)

    def _send_state(self, connections: Iterable[Connection]) -> None:
        state_for = self._state_for()
        self._connections.each(connections, lambda each: each.send(state_for(each)))

    def _state_for(self) -> Callable[[Connection], messages.Message]:
        return self._states.of(self._table, self._connections.presence.here, self._clock.now())
