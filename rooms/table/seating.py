"""Who sits where: joining a table, leaving it, and dealing."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from itertools import islice
from random import Random

from game.events import Dealt, Started, Withdrawn
from game.layered import revised
from game.state import Game
from game.strips import hands
from game.tickets import Grid, Ticket
from game.words import Refused, text
from rooms.table import books, commands, serials
from rooms.table.changes import fold
from rooms.table.commands import Decision
from rooms.table.events import Arranged, Event, Seat, Seated
from rooms.table.names import clean_name, likeness, told_apart
from rooms.table.state import MOST_SEATS, Table

MOST_COHOSTS = 10

_COMPUTER_NAMES = ("Momo", "Laddu", "Jalebi", "Samosa", "Kulfi", "Barfi", "Chai", "Lassi")


def is_full(table: Table) -> bool:
    """Whether a newcomer can have no ticket now."""
    return not table.free_seats and (spare_computer(table) is None or table.awaited > 0)


def can_wait(table: Table) -> bool:
    """Whether a latecomer may watch this game and have a seat in the next, even a new one."""
    if table.game is None or table.is_hall or table.is_caller_only:
        return False
    return table.free_seats > 0 or table.players + table.awaited < MOST_SEATS


def spare_computer(table: Table) -> Seat | None:
    """The computer player whose tickets a latecomer would take over."""
    seats = (table.seats[seat] for seat in table.automatic) if table.running else ()
    return min((seat for seat in seats if seat.computer), key=lambda seat: seat.id, default=None)


def join(table: Table, command: commands.Join, device: str, entropy: bytes) -> Decision:
    """Seat a newcomer. A latecomer takes over a computer's tickets, or else is dealt some."""
    if own := table.seats_of(device):
        return Decision((), {"seat": own[0]})
    if table.party and table.party.invited_only:
        raise Refused("not_invited", text("This party is for invited guests. Use your own pass."))
    if table.locked:
        raise Refused("locked", text("The host has locked this table."))
    waits = command.wait and can_wait(table)
    if is_full(table) and not waits:
        raise _full()
    host = table.seats[table.host]
    happened = rename(table, host, host.name_in_company) if host.name_in_company else []
    seat = newcomer(fold(table, happened), command.name, device)
    seat = replace(seat, team=team_called(table, command.team))
    happened += [Seated(seat)] if waits else sit_down(table, seat, entropy)
    return Decision(happened, {"seat": seat.id})


def sit_down(table: Table, seat: Seat, entropy: bytes) -> list[Event]:
    """With tickets, if a game is under way. A guest who had left it gets the same ones back."""
    if not (game := table.running):
        return [Seated(seat)]
    if held := game.hand(seat.id):
        return [Seated(seat), Dealt(tuple(held))]
    if computer := spare_computer(table):
        return [Seated(seat), *_pass_on(game, computer, seat)]
    if not (table.is_hall or table.grow or seat.guest):
        return [Seated(seat)]
    # Ids only have to differ, and paper's are far above any count of tickets.
    dealt = enumerate(next(_dealer(table, entropy)), len(game.tickets) + 1)
    return [Seated(seat), Dealt(tuple(Ticket(n, seat.id, grid, game.count) for n, grid in dealt))]


def team_called(table: Table, typed: str | None) -> str:
    teams = {likeness(team): team for team in ("", *(table.party.teams if table.party else ()))}
    if likeness(typed or "") not in teams:
        raise Refused("bad_team", text("This party has no such “team”."))
    return teams[likeness(typed or "")]


def remove(table: Table, seat: Seat) -> list[Event]:
    return unseat(table, replace(seat, is_removed=table.party is not None))


def add(table: Table, name: str, device: str) -> list[Event]:
    """Seat one more person on the host's own device, with a new seat if need be."""
    check_lobby(table)
    on_device = [table.seats[seat] for seat in table.seats_of(device)]
    if likeness(clean_name(name)) in (likeness(seat.name) for seat in on_device):
        raise Refused("bad_name", text("That name is already on this phone."))
    has_room = table.free_seats > 0 or table.players < MOST_SEATS
    if table.is_crowd or table.is_caller_only or not has_room or len(on_device) >= MOST_SEATS:
        raise _full()
    seated = Seated(replace(newcomer(table, name, device), auto_mark=on_device[0].auto_mark))
    if table.capacity <= table.players < MOST_SEATS:
        return [_with_seats(table, table.players + 1), seated]
    return [seated]


def unseat(table: Table, seat: Seat) -> list[Event]:
    """Take a person off the table. The computer plays their tickets, if it fills their seat."""
    if seat.id == table.host:
        raise Refused("not_allowed", text("The host cannot leave the table."))
    happened: list[Event] = [Seated(replace(seat, left=True))]
    # In pass and play the seat goes with its player: nobody asked for a computer in their place.
    goes_too = table.shares_a_phone(seat.id) and seat.playing and not table.is_hall
    if goes_too:
        happened.append(_with_seats(table, max(1, table.capacity - 1)))
    if (game := table.running) and game.hand(seat.id):
        in_play = (
            each for each in table.seats.values() if game.hands.get(each.id) and not each.left
        )
        has_enough = table.grow and any(islice(in_play, table.filled_to, None))
        if goes_too or seat.paper or table.is_hall or has_enough:
            return [*happened, Withdrawn(game.hands[seat.id])]
        computer = next(_computers(table))
        return [Seated(computer), *_pass_on(game, seat, computer)]
    return happened


def rename(table: Table, seat: Seat, name: str) -> list[Event]:
    name = told_apart(clean_name(name), revised(table.names, {}, [likeness(seat.name)]))
    renamed = replace(seat, name=name, name_in_company="")
    return [] if renamed == seat else [Seated(renamed)]


def assist(table: Table, seat: Seat, *, on: bool) -> list[Event]:
    """Let a seat claim automatically, or stop it."""
    if seat.auto_claim == on:
        return []
    if on and len(table.automatic) >= MOST_SEATS:
        raise Refused("not_allowed", text("At most eight seats can claim automatically."))
    return [Seated(replace(seat, auto_claim=on))]


def name_cohost(table: Table, seat: Seat, *, on: bool) -> list[Event]:
    if seat.cohost == on or seat.id == table.host:
        return []
    if on and (seat.paper or len(table.cohosts) >= MOST_COHOSTS):
        raise Refused("not_allowed", text("A table can have ten co-hosts, each with a phone."))
    return [Seated(replace(seat, cohost=on))]


def set_playing(table: Table, seat: Seat, *, on: bool) -> list[Event]:
    """Whether a host or co-host takes tickets in the next game."""
    check_lobby(table)
    if seat.playing == on:
        return []
    if on and not table.free_seats:
        raise _full()
    return [Seated(replace(seat, playing=on))]


def person(table: Table, seat_id: int) -> Seat:
    seat = table.seats.get(seat_id)
    if seat is None or seat.left or seat.computer:
        raise Refused("no_seat", text("Nobody has that seat."))
    return seat


def start(table: Table, entropy: bytes, now: float, strips: commands.Strips) -> list[Event]:
    """Give the empty seats to the computer, and deal."""
    if table.is_hall and not table.players:
        raise Refused("no_players", text("Nobody has a ticket yet."))
    computers = list(islice(_computers(table), max(0, table.filled_to - table.players)))
    seats = [seat for seat in table.people() + computers if seat.playing]
    dealer = _dealer(table, entropy, strips.get(table.rules.columns, ()))
    dealt = [(seat.id, grid) for seat in seats if not seat.paper for grid in next(dealer)]
    tickets = [Ticket(number, *each) for number, each in enumerate(dealt, 1)]
    tickets += [
        each for seat in seats if seat.paper for each in paper_tickets(table, seat.paper, seat.id)
    ]
    started = Started(now, derive(entropy, "game")[:24], derive(entropy, "draw"), tuple(tickets))
    return [*map(Seated, computers), started]


def paper_tickets(table: Table, number: int, seat: int) -> list[Ticket]:
    """The page of a book for this round, or the one ticket of a plain paper."""
    grids = books.tickets_of(table.papers[number - serials.FIRST_NUMBER], table.round - 1)
    held = enumerate(grids[: table.rules.tickets])
    return [Ticket(serials.ticket_id(number, place), seat, grid) for place, grid in held]


def contents_in_play(table: Table) -> tuple[Container[int], ...]:
    return table.paper_contents, table.game.dealt if table.game else frozenset()


def derive(entropy: bytes, purpose: str) -> str:
    """Values for different purposes, none of which tells anything of another."""
    return sha256(entropy + purpose.encode()).hexdigest()


def _dealer(table: Table, entropy: bytes, ready: Iterable[list[Grid]] = ()) -> Iterator[list[Grid]]:
    random = Random(derive(entropy, "deal"))
    return hands(
        random, table.rules.tickets, table.rules.columns, *contents_in_play(table), ready=ready
    )


def newcomer(table: Table, name: str, device: str) -> Seat:
    name = told_apart(clean_name(name), table.names)
    return Seat(table.last_seat + 1, name, device, auto_mark=table.rules.marking == "auto")


def _pass_on(game: Game, leaving: Seat, taking: Seat) -> list[Event]:
    passed = tuple(replace(ticket, seat=taking.id) for ticket in game.hand(leaving.id))
    return [Seated(replace(leaving, left=True)), Dealt(passed)]


def _computers(table: Table) -> Iterator[Seat]:
    names = sorted(_COMPUTER_NAMES, key=lambda name: likeness(name) in table.names)
    for number, name in enumerate(names, table.last_seat + 1):
        yield Seat(number, told_apart(name, table.names))


def _with_seats(table: Table, capacity: int) -> Arranged:
    return Arranged(table.usual_rules, capacity, table.grow, table.is_hall)


def _full() -> Refused:
    return Refused("full", text("Every seat at this table is taken."))


def check_lobby(table: Table) -> None:
    if table.game:
        raise Refused("not_lobby", text("That can be changed between games, in the lobby."))
