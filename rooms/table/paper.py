"""Paper tickets: printing them, handing them out, and judging a shout."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count, islice
from random import Random

from game import play
from game.checking import standing
from game.claims import Claim, Result, judge
from game.events import Dealt, Withdrawn
from game.state import Game
from game.strips import TICKETS_IN_A_STRIP, fresh_strips, hands
from game.tickets import contents
from game.words import Refused, text
from rooms.table import books, commands, seating, serials
from rooms.table.claiming import check_prize, verdict
from rooms.table.commands import Decision
from rooms.table.events import Event, HandedOut, Paper, Printed, Seat
from rooms.table.names import clean_name, likeness, told_apart
from rooms.table.party import Guest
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
    if table.party:
        return Decision([Printed(tuple(_books(table, names, first, random)))], reply)
    strips = fresh_strips(random, table.rules.columns, *seating.contents_in_play(table))
    grids = islice((grid for strip in strips for grid in strip), total)
    papers = (
        Paper(grid, first + at - at % TICKETS_IN_A_STRIP, names[at])
        for at, grid in enumerate(grids)
    )
    return Decision([Printed(tuple(papers))], reply)


def _books(table: Table, names: list[str], first: int, random: Random) -> Iterator[Paper]:
    """A book for someone on the guest list is theirs, with their team and their points."""
    dealers = []
    for played in range(table.round_count):
        rules = table.rules_of(played)
        printed = {
            contents(grid) for each in table.papers for grid in books.tickets_of(each, played)
        }
        dealers.append(
            hands(random, rules.tickets, rules.columns, printed, *seating.contents_in_play(table))
        )
    has_a_book = {paper.guest for paper in table.papers}
    waiting: dict[str, list[str]] = {}
    for guest in reversed([*table.guests.values()]):
        if guest.code not in has_a_book:
            waiting.setdefault(likeness(guest.name), []).append(guest.code)
    for at, name in enumerate(names):
        pages = [next(dealer) for dealer in dealers]
        codes = waiting.get(likeness(name))
        strip = first + at - at % TICKETS_IN_A_STRIP
        yield Paper(
            pages[0][0], strip, name, tuple(map(books.page_of, pages)), codes.pop() if codes else ""
        )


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
    tickets = seating.paper_tickets(table, number, 0)
    shown = {
        "ticket": serials.ticket_id(number),
        "number": number,
        "serial": serials.serial(table.code, number),
        "name": seat.name if seat else paper.name,
        "grid": tickets[0].grid,
        "tickets": [{"ticket": each.id, "grid": each.grid} for each in tickets],
        "handed_out": seat is not None,
        "count": table.game.count if table.game else 0,
        "prizes": [_prospect(game, seat.id, key) for key in game.rules.prizes]
        if game and seat
        else [],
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
    made = _best_claim(game, table.handed_out[number], command.prize, command.seen)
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
            message = text("Several tickets have that name. Choose one, or type its number.")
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
    """A guest who is playing on a phone is passed over: nobody plays on both."""
    numbers = [number for number in numbers if _paper(table, number).guest not in table.arrived]
    unlisted = sum(_paper(table, number).guest not in table.guests for number in numbers)
    if unlisted > (free := table.free_seats):
        message = text("Each paper ticket is a seat, and the seats left are: %(free)s.")
        raise Refused("full", message, free=free)
    game, earlier = table.running, _earlier_seats(table)
    seats, names, new_ids = [], set(table.names), count(table.last_seat + 1)
    for number in numbers:
        paper = _paper(table, number)
        guest = table.guests.get(paper.guest) or Guest("", paper.name, *earlier.get(number, ()))
        was = table.seats.get(guest.seat or 0)
        if game and was and not was.paper and was.id in game.hands:
            continue
        name = told_apart(guest.name or serials.serial(table.code, number), names)
        names.add(likeness(name))
        seats.append(
            Seat(guest.seat or next(new_ids), name, paper=number, team=guest.team, guest=guest.code)
        )
    happened: list[Event] = [HandedOut(tuple(seats))] if seats else []
    if game and seats:
        # It may have been in its owner's hand all along, so every call so far counts for it.
        dealt = (seating.paper_tickets(table, seat.paper or 0, seat.id) for seat in seats)
        happened.append(Dealt(tuple(chain.from_iterable(dealt))))
    return happened


def _earlier_seats(table: Table) -> dict[int, tuple[str, int]]:
    """At a party, a book that is handed out again has its team and seat back, and so its points."""
    seats = [seat for seat in table.seats.values() if table.party and not seat.is_removed]
    earlier = {
        each.paper: (each.team, seat) for seat, each in table.tally.entrants.items() if each.paper
    }
    return earlier | {seat.paper: (seat.team, seat.id) for seat in seats if seat.paper}


def _take_back(table: Table, numbers: list[int]) -> list[Event]:
    if not numbers:
        return []
    seats = [replace(table.seats[table.handed_out[number]], left=True) for number in numbers]
    happened: list[Event] = [HandedOut(tuple(seats))]
    if game := table.running:
        happened.append(Withdrawn(tuple(each for seat in seats for each in game.hands[seat.id])))
    return happened


def _best_claim(game: Game, seat: int, prize: str, seen: int) -> Claim:
    """Of a book's tickets, one that would win; or else the one that is nearest."""

    def merit(claim: Claim) -> tuple[bool, bool, bool, int]:
        result = judge(game, claim)
        to_go = standing(game, game.tickets[claim.ticket], prize).to_go
        cannot = result in (Result.INELIGIBLE, Result.OUT)
        return result is not Result.GOOD, claim.ticket in game.holders(prize), cannot, to_go

    claims = (Claim(each, prize, seen, in_time=True, shouted=True) for each in game.hands[seat])
    return min(claims, key=merit)


def _prospect(game: Game, seat: int, prize: str) -> dict[str, object]:
    now, before = (_best_claim(game, seat, prize, max(0, game.count - back)) for back in (0, 1))
    results = judge(game, now), judge(game, before)
    ticket = (
        before.ticket if results[0] != Result.GOOD and results[1] == Result.GOOD else now.ticket
    )
    return {
        "key": prize,
        "ticket": ticket,
        "holds": ticket in game.holders(prize),
        "result": results[0],
        "result_before": results[1],
        **standing(game, game.tickets[ticket], prize)._asdict(),
    }
