"""What a viewer may see. Every message is built field by field, so no secret slips through."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import asdict
from fractions import Fraction
from itertools import accumulate, islice
from typing import Any

from game.claims import spanned, ways, winning_numbers
from game.draw import fingerprint
from game.layered import as_dict
from game.play import is_last_house_won, is_over
from game.prizes import NOT_YET
from game.scoring import best_first, scores, winners
from game.state import Game
from game.tickets import LAST_NUMBER, Ticket, numbers
from rooms.table import standings
from rooms.table.cheer import EMOJI
from rooms.table.events import FACES, Seat
from rooms.table.party import as_number
from rooms.table.serials import serial
from rooms.table.state import Table

Message = dict[str, Any]
Marks = Mapping[int, Collection[int]]
"""Inked numbers by ticket."""


HALL_NAMES = 5
HALL_NAME_BYTES = 1200
HALL_SCORES = 20
"""What a hall's state holds of the crowd, so that it stays small however many come and win."""


def state(
    table: Table,
    device: str | None,
    marks: Marks,
    common: Message,
    known: Callable[[Game, Ticket], Message] | None = None,
) -> Message:
    """One viewer's whole state. `common` is from `for_everyone`; `known` replaces `patterns`."""
    game, yours = table.game, table.seats_of(device)
    message = {
        **common,
        "you": yours[0] if yours else None,
        "yours": yours,
        "tickets": [
            {
                "seat": seat,
                "grid": ticket.grid,
                "dealt_on": ticket.dealt_on,
                **(known or patterns)(game, ticket),
                **_progress(table, game, ticket, marks),
            }
            for seat in yours
            if game
            for ticket in game.hand(seat)
        ],
    }
    if not yours and table.party and table.party.invited_only:
        message |= {"party": {**common["party"], "id": None}, "past_parties": []}
    if table.is_crowd:
        listed = {seat["seat"] for seat in common["seats"]}
        own = [seat_of(table, table.seats[seat]) for seat in yours if seat not in listed]
        message["seats"] = common["seats"] + own
        message["connected"] = sorted({*common["connected"], *yours})
    return message


def for_everyone(
    table: Table,
    translate: Callable[[str], str],
    here: Collection[str] = (),
    now: float = 0,
    *,
    every_score: bool = False,
    known: Message | None = None,
) -> Message:
    """The part of the state that is the same for all who read one language.

    `known` is the game's `outcome`, if that has been worked out already.
    """
    game, rules = table.game, table.rules
    result = (known or outcome(table, game)) if game and game.phase == "ended" else _NO_OUTCOME
    seats: Iterable[Seat] = table.seats.values()
    if table.is_crowd:
        named = (
            table.host,
            table.stand_in or table.host,
            *table.checking,
            *result["winners"][:HALL_NAMES],
        )
        seats = [table.seats[seat] for seat in dict.fromkeys(named)]
        result = {**result, "scores": result["scores"][: None if every_score else HALL_SCORES]}
    return {
        "type": "state",
        "code": table.code,
        "game": game.id if game else None,
        "phase": table.phase,
        "host": table.stand_in or table.host,
        "owner": table.host,
        "cohosts": sorted(table.cohosts),
        "locked": table.locked,
        "capacity": table.size,
        "grow": table.grow,
        "filled_to": table.filled_to,
        "hall": table.is_crowd,
        "players": table.players,
        "here": len(here),
        "printed": len(table.papers),
        "handed_out": len(table.handed_out),
        "rules": asdict(table.rules),
        "pace_s": table.rules.pace_s,
        "next_in_s": _next_in_s(game, now) if game else None,
        **_progress_of_play(table, now),
        "seats": [seat_of(table, seat) for seat in seats],
        "connected": [seat.id for seat in seats if seat.device in here],
        "called": list(game.called) if game else [],
        "prizes": [
            {
                "key": key,
                "name": rules.name_of(key, translate),
                "gift": rules.gifts.get(key),
                "points": points,
                "open": key in game.opened if game else key not in table.rules.stages[1:],
                "opened_on": game.opened.get(key) if game else None,
                **_award(table, key, HALL_NAME_BYTES // len(table.rules.prizes)),
            }
            for key, points in table.rules.prizes.items()
        ],
        "fingerprint": proof_of(game)["fingerprint"] if game else None,
        "past": table.past,
        "emoji": EMOJI,
        **standings.of_party(table, translate, now),
        **result,
    }


def presence(table: Table, here: Collection[str]) -> Message:
    connected = sorted(seat for device in here for seat in table.seats_of(device))
    return {"type": "presence", "connected": connected}


def crowd(table: Table, here: Collection[str]) -> Message:
    newest = (
        seat.name
        for seat in reversed(as_dict(table.seats).values())
        if seat.device and not seat.left
    )
    return {
        "type": "crowd",
        "capacity": table.size,
        "players": table.players,
        "here": len(here),
        "printed": len(table.papers),
        "handed_out": len(table.handed_out),
        "invited": len(table.guests),
        "awaited": table.awaited,
        "newest": list(islice(newest, HALL_NAMES)),
    }


def call(game: Game, opens: Sequence[str]) -> Message:
    message = {"type": "call", "count": game.count, "number": game.called[-1]}
    return {**message, "opens": opens} if opens else message


def held(game: Game, now: float) -> Message:
    return {"type": "held", "next_in_s": _next_in_s(game, now)}


def won(table: Table, game: Game, prize: str) -> Message:
    message = {"type": "won", "prize": prize, **_award(table, prize), "shown": None}
    if holders := game.holders(prize):
        ticket, seat = next(reversed(list(holders.items())))
        message["shown"] = {
            **holder(table, ticket, seat),
            "grid": game.tickets[ticket].grid,
            "grids": spanned(game, game.tickets[ticket], game.rules.prize(prize).tickets),
            "pattern": winning_numbers(game, game.tickets[ticket], prize),
        }
    else:
        message["count"] = game.count
    return message


def ticket_changed(table: Table, game: Game, ticket: Ticket, marks: Marks) -> Message:
    return {"type": "ticket", **_progress(table, game, ticket, marks)}


def ended(table: Table, game: Game) -> Message:
    message = {
        "type": "ended",
        "game": game.id,
        "secret": proof_of(game)["secret"],
        "ended_by": _ending(game),
    }
    return {**message, **outcome(table, game)}


def proof_of(game: Game) -> Message:
    """A draw from a bag has none. The secret is for after the game."""
    if game.rules.draw == "bag":
        return {"secret": None, "fingerprint": None}
    return {"secret": game.secret, "fingerprint": fingerprint(game.secret)}


def called_on(game: Game, ticket: Ticket) -> list[int]:
    return [number for number in numbers(ticket.grid) if game.positions[number] != NOT_YET]


_HOLDER_BYTES = 40
_NO_OUTCOME: Message = {"scores": [], "winners": []}


def awaits_the_end(game: Game) -> bool:
    """At the manual pace: the host's next word ends the game."""
    return game.rules.pace_s is None and game.phase != "ended" and is_over(game)


def _progress_of_play(table: Table, now: float) -> Message:
    """Why no number is coming, when none is."""
    game = table.game
    ends_at = game.next_at if game and game.closing and game.shouts_s else None
    return {
        "paused_for": game.paused_for if game else None,
        "checking": sorted(table.checking),
        "over": bool(game and awaits_the_end(game)),
        "shouts_for_s": None if ends_at is None else round(max(0, ends_at - now), 2),
        "ended_by": _ending(game) if game and game.phase == "ended" else None,
    }


def _ending(game: Game) -> str:
    if is_last_house_won(game):
        return "full_house"
    if game.count == LAST_NUMBER:
        return "all_called"
    return "no_prize_left" if game.closing or is_over(game) else "host"


def _next_in_s(game: Game, now: float) -> float | None:
    return None if game.next_at is None or game.closing else round(max(0, game.next_at - now), 2)


def seat_of(table: Table, seat: Seat) -> Message:
    return {
        "seat": seat.id,
        "name": seat.name,
        "computer": seat.computer,
        "auto_mark": seat.is_marked_for,
        "auto_claim": seat.auto_claim,
        "playing": seat.playing,
        "team": seat.team or None,
        "face": seat.face or FACES[(seat.id - 1) % len(FACES)],
        "left": seat.left,
        "waiting": bool(
            table.game and seat.playing and not seat.left and not table.game.hands.get(seat.id)
        ),
        **serial_of(table, seat),
    }


def _progress(table: Table, game: Game, ticket: Ticket, marks: Marks) -> Message:
    is_auto = table.seats[ticket.seat].is_marked_for
    prizes = game.rules.prizes if game.bogeys else ()
    return {
        "ticket": ticket.id,
        "marks": sorted(called_on(game, ticket) if is_auto else marks.get(ticket.id, ())),
        "out": [key for key in prizes if (ticket.id, key) in game.bogeys],
    }


def patterns(game: Game, ticket: Ticket) -> Message:
    """Where each prize lies on the ticket, tersely: six tickets can have hundreds of ways."""
    bits = {number: 1 << place for place, number in enumerate(numbers(ticket.grid))}
    masks: list[list[int]] = []
    across, cannot = {}, []
    for key in game.rules.prizes:
        prize, found = game.rules.prize(key), ways(game, ticket, key)
        masks.append([])
        if not found:
            cannot.append(key)
        elif prize.tickets > 1:
            across[key] = sorted(found[0].numbers)
        elif not prize.goes_by_order:
            for way in found:
                spare = len(way.numbers) - way.need
                masks[-1].append(sum(map(bits.__getitem__, way.numbers)) | spare << len(bits))
    return {"masks": masks, "across": across, "cannot": cannot}


def _award(table: Table, prize: str, name_bytes: int = HALL_NAME_BYTES) -> Message:
    award = table.game.awards.get(prize) if table.game else None
    holders = award.holders if award else {}
    most = HALL_NAMES if table.is_crowd else None
    named = [holder(table, *each) for each in islice(holders.items(), most)]
    if table.is_crowd:
        sizes = accumulate(len(each["name"].encode()) + _HOLDER_BYTES for each in named)
        named = named[: max(1, sum(size <= name_bytes for size in sizes))]
    return {"count": award.count if award else None, "tickets": list(holders), "holders": named}


def holder(table: Table, ticket: int, seat_id: int) -> Message:
    seat = table.seats[seat_id]
    return {"ticket": ticket, "seat": seat_id, "name": seat.name, **serial_of(table, seat)}


def serial_of(table: Table, seat: Seat) -> Message:
    return {"serial": serial(table.code, seat.paper)} if seat.paper else {}


def outcome(table: Table, game: Game) -> Message:
    """Scores, highest first. A hall's leave out the seats that won nothing."""
    points = scores(game)
    listed = () if table.is_crowd else (seat for seat, hand in game.hands.items() if hand)
    ranked = best_first({seat: points.get(seat, Fraction()) for seat in (*points, *listed)})
    return {
        "scores": [
            {"seat": seat, "points": as_number(points.get(seat, Fraction()))} for seat in ranked
        ],
        "winners": winners(game, points),
    }
