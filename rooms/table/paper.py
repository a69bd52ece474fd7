"""Paper tickets: printing them, handing them out, and judging a shout."""

from dataclasses import replace
from itertools import islice
from random import Random

from game import play
from game.checking import standing
from game.claims import Claim, judge
from game.events import Dealt, Withdrawn
from game.state import Game
from game.strips import TICKETS_IN_A_STRIP, fresh_strips
from game.words import Refused, text
from rooms.table import commands, seating, serials
from rooms.table.claiming import check_prize, verdict
from rooms.table.commands import Decision
from rooms.table.events import Event, HandedOut, Paper, Printed, Seat
from rooms.table.names import clean_name, likeness, told_apart
from rooms.table.serials import FIRST_NUMBER
from rooms.table.state import Table

MOST_PAPERS = 6000
MOST_FOUND = 8


def print_tickets(table: Table, command: commands.Print, entropy: bytes) -> Decision:
    """One ticket for each name, then `count` blank ones. Each batch begins a new strip."""
    if table.is_caller_only:
        raise Refused("not_allowed", text("This table has no tickets of its own."))
    total, first = len(command.names) + command.count, FIRST_NUMBER + command.printed
    if command.count < 0 or total < 1 or command.printed + total > MOST_PAPERS:
        raise Refused(
            "bad_count",
            text("A table can have from 1 to %(most)s printed tickets."),
            most=MOST_PAPERS,
        )
    names = [*map(clean_name, command.names), *[""] * command.count]
    reply = {"first": first, "last": first + total - 1}
    if command.printed != len(table.papers):
        if (
            command.printed >= 0
            and [each.name for each in table.papers[command.printed :]] == names
        ):
            return Decision((), reply)
        raise Refused("stale_print", text("More tickets were printed meanwhile. Please try again."))
    random = Random(seating.derive(entropy, "print"))
    strips = fresh_strips(random, table.rules.columns, *seating.contents_in_play(table))
    grids = islice((grid for strip in strips for grid in strip), total)
    papers = (
        Paper(grid, first + at - at % TICKETS_IN_A_STRIP, names[at])
        for at, grid in enumerate(grids)
    )
    return Decision([Printed(tuple(papers))], reply)


def hand_out(table: Table, command: commands.HandOut) -> list[Event]:
    """Make seats of these papers, or take them back."""
    numbers: set[int] = set()
    for first, last in set(map(_ascending, command.ranges)):
        _paper(table, first)
        _paper(table, last)
        numbers.update(range(first, last + 1))
    if command.on:
        return _give(table, sorted(numbers - table.handed_out.keys()))
    return _take_back(table, sorted(numbers & table.handed_out.keys()))


def inspect(table: Table, typed: str) -> Decision:
    """A paper ticket against the calls, and what each claim would come to. Nothing changes."""
    number = _number_of(table, typed)
    paper, seat = _paper(table, number), table.seats.get(table.handed_out.get(number, 0))
    game = table.running if seat else None
    shown = {
        "ticket": serials.ticket_id(number),
        "number": number,
        "serial": serials.serial(table.code, number),
        "name": seat.name if seat else paper.name,
        "grid": paper.grid,
        "handed_out": seat is not None,
        "count": table.game.count if table.game else 0,
        "prizes": [_prospect(game, number, key) for key in game.rules.prizes] if game else [],
    }
    return Decision((), shown)


def shout(table: Table, command: commands.Shout) -> Decision:
    """A claim from the floor, on the number in play or, if the host says so, the one before."""
    number = _number_of(table, command.serial)
    _paper(table, number)
    if (game := table.running) is None:
        raise Refused("not_playing", text("No game is being played."))
    if number not in table.handed_out:
        raise Refused("not_handed_out", text("That ticket has not been handed out."))
    check_prize(game, command.prize)
    if command.seen not in (game.count, max(0, game.count - 1)):
        raise Refused("bad_seen", text("A shout is judged on this number or the one before."))
    made = _claim(number, command.prize, command.seen)
    result, happened = play.make_claim(game, made, refusals_hold=not table.is_crowd)
    return Decision(happened, {**verdict(game, result), "ticket": made.ticket})


def find(table: Table, name: str) -> Decision:
    """The papers that bear this name, or a part of it."""
    found = [
        {"serial": serials.serial(table.code, number), "name": _name_on(table, number)}
        for number in _named(table, name)[:MOST_FOUND]
    ]
    return Decision((), {"papers": found})


def _named(table: Table, name: str) -> list[int]:
    """Those with just that name if there are any; else those whose name holds it."""
    wanted = likeness(name)
    numbers = range(FIRST_NUMBER, FIRST_NUMBER + len(table.papers)) if wanted else ()
    near = {n: like for n in numbers if wanted in (like := likeness(_name_on(table, n)))}
    return [number for number, like in near.items() if like == wanted] or list(near)


def _name_on(table: Table, number: int) -> str:
    seat = table.seats.get(table.handed_out.get(number, 0))
    printed = _paper(table, number).name
    return seat.name if seat and printed else printed


def _number_of(table: Table, typed: str) -> int:
    """From a serial, or the name of just one guest."""
    try:
        return serials.read_serial(table.code, typed)
    except Refused:
        named = _named(table, typed)
        if len(named) == 1:
            return named[0]
        if named:
            message = text("Several tickets have that name. Choose one, or type its serial.")
            raise Refused("bad_serial", message) from None
        raise


def _ascending(pair: tuple[int, int]) -> tuple[int, int]:
    return min(pair), max(pair)


def _paper(table: Table, number: int) -> Paper:
    if not 0 <= number - FIRST_NUMBER < len(table.papers):
        message = text("No ticket numbered %(number)s has been printed for this table.")
        raise Refused("no_paper", message, number=number)
    return table.papers[number - FIRST_NUMBER]


def _give(table: Table, numbers: list[int]) -> list[Event]:
    if not numbers:
        return []
    if len(numbers) > (free := table.free_seats):
        message = text("Each paper ticket is a seat, and the seats left are: %(free)s.")
        raise Refused("full", message, free=free)
    seats, names = [], set(table.names)
    for seat, number in enumerate(numbers, table.last_seat + 1):
        name = told_apart(_paper(table, number).name or serials.serial(table.code, number), names)
        names.add(likeness(name))
        seats.append(Seat(seat, name, paper=number))
    happened: list[Event] = [HandedOut(tuple(seats))]
    if table.running:
        # It may have been in its owner's hand all along, so every call so far counts for it.
        pairs = zip(numbers, seats, strict=True)
        happened.append(Dealt(tuple(seating.paper_ticket(table, n, seat.id) for n, seat in pairs)))
    return happened


def _take_back(table: Table, numbers: list[int]) -> list[Event]:
    if not numbers:
        return []
    seats = (replace(table.seats[table.handed_out[number]], left=True) for number in numbers)
    happened: list[Event] = [HandedOut(tuple(seats))]
    if table.running:
        happened.append(Withdrawn(tuple(map(serials.ticket_id, numbers))))
    return happened


def _claim(number: int, prize: str, seen: int) -> Claim:
    return Claim(serials.ticket_id(number), prize, seen, in_time=True, shouted=True)


def _prospect(game: Game, number: int, prize: str) -> dict[str, object]:
    return {
        "key": prize,
        "result": judge(game, _claim(number, prize, game.count)),
        "result_before": judge(game, _claim(number, prize, max(0, game.count - 1))),
        **standing(game, game.tickets[serials.ticket_id(number)], prize)._asdict(),
    }
