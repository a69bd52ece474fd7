"""One game's state, and every change to it.

Invariants:
- `called` is a prefix of the order that the secret fixes, unless the host draws from a bag.
  `positions` is its inverse.
- No ticket holds a prize twice. Its holders won on one number, unless a shout came in time for the
  number before: the prize then goes by that, and those who had won on the newer keep their shares.
- A prize that has opened never closes again, except by being won or by an undone call.
- `next_at` is None exactly when nothing falls due: paused, ended, or waiting for the host.
- A Game and its containers are never changed; `apply` returns a new one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, assert_never

from game import events
from game.draw import draw_order
from game.layered import revised
from game.prizes import Positions, positions_of
from game.rules import Rules
from game.tickets import Ticket, contents
from game.timing import LONGEST_ALLOWANCE_S

_NONE_CALLED = positions_of(())


@dataclass(frozen=True, slots=True)
class Award:
    count: int
    """The call on which it was won."""
    holders: Mapping[int, int]
    """Seat by ticket, as it was then: a ticket may later pass to another seat."""
    a_call_later: frozenset[int] = frozenset()
    """The holders who won on the call after `count`."""

    def count_of(self, ticket: int) -> int:
        return self.count + (ticket in self.a_call_later)


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    rules: Rules
    secret: str = field(repr=False)
    order: bytes = field(repr=False)
    tickets: Mapping[int, Ticket]
    hands: Mapping[int, tuple[int, ...]]
    """Ticket ids by seat."""
    opened: Mapping[str, int]
    """The call on which each open prize opened; 0 for those open from the start."""
    called_at: float
    clock_from: float
    """When the number in play began its time, or began it again."""
    next_at: float | None
    phase: Literal["playing", "paused", "ended"] = "playing"
    closing: bool = False
    shouts_s: float = 0
    """While closing: how long it waits for shouts."""
    paused_on: int | None = None
    paused_for: events.PauseCause | None = None
    called: bytes = b""
    positions: Positions = _NONE_CALLED
    awards: Mapping[str, Award] = field(default_factory=dict)
    voided: Mapping[str, Award] = field(default_factory=dict)
    bogeys: frozenset[tuple[int, str]] = frozenset()
    withdrawn: frozenset[int] = frozenset()
    dealt: Mapping[int, None] = field(default_factory=dict)
    """The `contents` of every ticket dealt, so that a latecomer's is unlike them all."""
    held_s: float = 0.0
    held_by: frozenset[int] = frozenset()
    bogeyed_on: Mapping[tuple[int, str], int] = field(default_factory=dict)
    """The call on which each of `bogeys` was made."""
    undone: frozenset[int] = frozenset()
    """The counts at which some screen has shown a call that was then taken back."""

    @property
    def count(self) -> int:
        return len(self.called)

    @property
    def contents(self) -> frozenset[int]:
        return frozenset(self.dealt)

    def hand(self, seat: int) -> list[Ticket]:
        return [self.tickets[ticket] for ticket in self.hands.get(seat, ())]

    def holders(self, prize: str) -> Mapping[int, int]:
        return self.awards[prize].holders if prize in self.awards else {}


def begin(rules: Rules, started: events.Started) -> Game:
    waiting = rules.stages[1:]
    game = Game(
        id=started.game,
        rules=rules,
        secret=started.secret,
        order=bytes(draw_order(started.secret)),
        tickets={},
        hands={},
        opened={key: 0 for key in rules.prizes if key not in waiting},
        called_at=started.at,
        clock_from=started.at,
        next_at=_one_pace_after(started.at, rules),
    )
    return _deal(game, started.tickets)


def apply(game: Game, event: events.GameEvent) -> Game:
    match event:
        case events.Called(at, number, opens):
            called = game.called + bytes([number])
            count = len(called)
            return replace(
                game,
                called=called,
                positions=game.positions[:number] + bytes([count]) + game.positions[number + 1 :],
                opened={**game.opened, **dict.fromkeys(opens, count)} if opens else game.opened,
                called_at=at,
                clock_from=at,
                next_at=_one_pace_after(at, game.rules),
                closing=False,
                held_s=0.0,
                held_by=frozenset(),
            )
        case events.Undone():
            return _undo(game, event)
        case events.Won(prize, ticket, shouted_on):
            award = _joined(game, prize, ticket)
            if shouted_on is not None and shouted_on < award.count:
                award = Award(shouted_on, award.holders, frozenset(game.holders(prize)))
            return replace(game, awards={**game.awards, prize: award})
        case events.Voided(prize, ticket):
            return replace(
                game,
                awards={key: award for key, award in game.awards.items() if key != prize},
                voided={**game.voided, prize: _joined(game, prize, ticket)},
            )
        case events.Bogeyed(prize, ticket):
            lost = game.rules.prizes if game.rules.wrong_claim == "ticket_out" else [prize]
            made = {**{(ticket, key): game.count for key in lost}, **game.bogeyed_on}
            return replace(game, bogeys=game.bogeys.union(made), bogeyed_on=made)
        case events.Held(hold_s, refused):
            return replace(
                game,
                next_at=None if game.next_at is None else game.next_at + hold_s,
                held_s=game.held_s + hold_s,
                held_by=game.held_by if refused is None else game.held_by | {refused},
            )
        case events.Paused(seen, cause):
            return replace(game, phase="paused", next_at=None, paused_on=seen, paused_for=cause)
        case events.Resumed(at):
            return _restart_clock(
                replace(game, phase="playing", paused_on=None, paused_for=None), at
            )
        case events.PaceSet(at, pace):
            return _restart_clock(replace(game, rules=replace(game.rules, pace=pace)), at)
        case events.Dealt(tickets):
            return _deal(game, tickets)
        case events.Withdrawn(tickets):
            return replace(game, withdrawn=game.withdrawn.union(tickets))
        case events.Closing(at, shouts_s):
            ends_at = at + max(shouts_s, LONGEST_ALLOWANCE_S)
            return replace(game, closing=True, shouts_s=shouts_s, clock_from=at, next_at=ends_at)
        case events.Ended():
            return replace(game, phase="ended", next_at=None, paused_for=None)
        case _:
            assert_never(event)


def _undo(game: Game, event: events.Undone) -> Game:
    gone, called = game.count, game.called[:-1]
    awards = {}
    for prize, award in game.awards.items():
        holders = {
            ticket: seat
            for ticket, seat in award.holders.items()
            if award.count_of(ticket) < gone or (prize, ticket) in event.stand
        }
        later = award.a_call_later if award.count + 1 < gone else frozenset()
        if holders:
            awards[prize] = Award(min(award.count, gone - 1), holders, later)
    bogeyed_on = {lost: count for lost, count in game.bogeyed_on.items() if count < gone}
    latecomers = {
        ticket.id: replace(ticket, dealt_on=gone - 1)
        for ticket in game.tickets.values()
        if ticket.dealt_on == gone
    }
    return replace(
        game,
        called=called,
        positions=positions_of(called),
        tickets=revised(game.tickets, latecomers),
        opened={prize: count for prize, count in game.opened.items() if count < gone},
        awards=awards,
        voided={prize: award for prize, award in game.voided.items() if award.count < gone},
        bogeys=frozenset(bogeyed_on),
        bogeyed_on=bogeyed_on,
        undone=game.undone | {gone},
        called_at=event.at,
        clock_from=event.at,
        next_at=None,
        closing=False,
        paused_on=None,
    )


def _one_pace_after(at: float, rules: Rules) -> float | None:
    pace_s = rules.pace_s
    return None if pace_s is None else at + pace_s


def _restart_clock(game: Game, at: float) -> Game:
    next_at = _one_pace_after(at, game.rules) if game.phase == "playing" else None
    return replace(game, clock_from=at, next_at=next_at, closing=False)


def _joined(game: Game, prize: str, ticket: int) -> Award:
    """The prize's holders with one more."""
    award = game.awards.get(prize) or Award(game.count, {})
    return replace(award, holders={**award.holders, ticket: game.tickets[ticket].seat})


def _deal(game: Game, dealt: Sequence[Ticket]) -> Game:
    hands: dict[int, tuple[int, ...]] = {}
    for ticket in dealt:
        if before := game.tickets.get(ticket.id):
            held = hands.get(before.seat, game.hands[before.seat])
            hands[before.seat] = tuple(each for each in held if each != ticket.id)
        held = hands[ticket.seat] if ticket.seat in hands else game.hands.get(ticket.seat, ())
        hands[ticket.seat] = (*held, ticket.id)
    return replace(
        game,
        tickets=revised(game.tickets, {ticket.id: ticket for ticket in dealt}),
        hands=revised(game.hands, hands),
        withdrawn=game.withdrawn.difference(ticket.id for ticket in dealt),
        dealt=revised(game.dealt, dict.fromkeys(contents(each.grid) for each in dealt)),
    )
