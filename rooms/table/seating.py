"""Who sits where: opening a table, joining and leaving it, dealing, and the rematch."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import islice
from random import Random

from game.events import Dealt, Started, Withdrawn
from game.rules import Rules, check_playable, read_rules
from game.state import Game
from game.strips import hands
from game.tickets import Grid, Ticket
from game.words import Refused, text
from rooms.table import commands, serials
from rooms.table.commands import Decision
from rooms.table.events import Arranged, Event, Opened, Seat, Seated
from rooms.table.names import LONGEST_NAME, clean_name, likeness, told_apart
from rooms.table.state import MOST_SEATS, Table, apply

FEWEST_SEATS = 2
CLASSIC_SEATS = 6
MOST_IN_A_HALL = 1000
MOST_COHOSTS = 10

_COMPUTER_NAMES = ("Momo", "Laddu", "Jalebi", "Samosa", "Kulfi", "Barfi", "Chai", "Lassi")


def open_table(
    names: Sequence[str], device: str, capacity: int, rules: Rules, *, playing: bool = True
) -> Opened:
    """A new table. Several names share the one device, and the first is host."""
    _check_capacity(capacity, len(names))
    if len(names) > 1 and capacity > MOST_SEATS:
        raise Refused("bad_seats", text("Pass and play has eight seats at most."))
    table = Table("", _playable(rules, capacity), capacity, host=1)
    for name in names:
        seat = _newcomer(table, name, device)
        table = apply(table, Seated(replace(seat, playing=playing or seat.id != table.host)))
    return lobby(table)


def open_caller_only(name: str, device: str, rules: Rules) -> Opened:
    """A table with no seats and no prizes, for a room that has tickets of its own."""
    host = Seat(1, clean_name(name), device, playing=False)
    return Opened(Rules(pace=rules.pace, prizes={}), 0, (host,), host.id, host.id)


def lobby(table: Table) -> Opened:
    """The table's people and rules, with no game."""
    people = tuple(table.people())
    return Opened(
        rules=table.rules,
        capacity=max(table.capacity, table.players),
        seats=people,
        host=table.host,
        last_seat=table.last_seat,
        past=table.past,
        locked=table.locked,
        stand_in=table.stand_in,
        papers=table.papers,
    )


def arrange(table: Table, command: commands.Arrange) -> list[Event]:
    """Change the seats or the rules between games."""
    _check_lobby(table)
    rules = read_rules(command.rules, table.rules)
    capacity = table.capacity if command.seats is None else command.seats
    _check_capacity(capacity, table.players)
    rules = _playable(rules, capacity)
    if table.papers and rules.columns != table.rules.columns:
        raise Refused("bad_rules", text("The columns cannot change once tickets are printed."))
    if (rules, capacity) == (table.rules, table.capacity):
        return []
    return [Arranged(rules, capacity)]


def is_full(table: Table) -> bool:
    return table.players >= table.capacity


def can_wait(table: Table) -> bool:
    """Whether a latecomer may watch this game and have a seat in the next, even a new one."""
    return bool(table.game and 0 < table.capacity <= MOST_SEATS and table.players < MOST_SEATS)


def join(table: Table, command: commands.Join, device: str, entropy: bytes) -> Decision:
    """Seat a newcomer. A latecomer takes over a computer's tickets, or in a hall is dealt some."""
    if own := table.seats_of(device):
        return Decision((), {"seat": own[0]})
    if table.locked:
        raise Refused("locked", text("The host has locked this table."))
    if is_full(table) and not (command.wait and can_wait(table)):
        raise _full()
    seat = _newcomer(table, command.name, device)
    happened: list[Event] = [Seated(seat)]
    if (game := table.running) and table.is_hall:
        grids = next(_dealer(table, entropy))
        # Ids only have to differ, and paper's are far above any count of tickets.
        dealt = enumerate(grids, len(game.tickets) + 1)
        happened.append(Dealt(tuple(Ticket(n, seat.id, grid, game.count) for n, grid in dealt)))
    elif game and not command.wait:
        computers = (each for each in table.seats.values() if each.computer and not each.left)
        if computer := next(computers, None):
            happened += _pass_on(game, computer, seat)
    return Decision(happened, {"seat": seat.id})


def add(table: Table, name: str, device: str) -> list[Event]:
    """Seat one more person on the host's own device, with a new seat if need be."""
    _check_lobby(table)
    on_device = (likeness(table.seats[seat].name) for seat in table.seats_of(device))
    if likeness(clean_name(name)) in on_device:
        raise Refused("bad_name", text("That name is already on this phone."))
    if table.is_hall or table.is_caller_only or table.players >= MOST_SEATS:
        raise _full()
    seated = Seated(_newcomer(table, name, device))
    return [Arranged(table.rules, table.players + 1), seated] if is_full(table) else [seated]


def unseat(table: Table, seat: Seat) -> list[Event]:
    """Take a person off the table. The computer plays their tickets, except in a hall."""
    if seat.id == table.host:
        raise Refused("not_allowed", text("The host cannot leave the table."))
    gone = Seated(replace(seat, left=True))
    if (game := table.running) and game.hand(seat.id):
        if table.is_hall or seat.paper:
            return [gone, Withdrawn(game.hands[seat.id])]
        computer = next(_computers(table))
        return [Seated(computer), *_pass_on(game, seat, computer)]
    if table.game is None and table.is_one_device and is_full(table) and seat.playing:
        # Nobody asked for a computer in their place.
        return [gone, Arranged(table.rules, max(FEWEST_SEATS, table.capacity - 1))]
    return [gone]


def rename(table: Table, seat: Seat, name: str) -> list[Event]:
    name = told_apart(clean_name(name), table.names - {likeness(seat.name)})
    return [] if name == seat.name else [Seated(replace(seat, name=name))]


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
    _check_lobby(table)
    if seat.playing == on:
        return []
    if on and is_full(table):
        raise _full()
    return [Seated(replace(seat, playing=on))]


def person(table: Table, seat_id: int) -> Seat:
    seat = table.seats.get(seat_id)
    if seat is None or seat.left or seat.computer:
        raise Refused("no_seat", text("Nobody has that seat."))
    return seat


def start(table: Table, entropy: bytes, now: float) -> list[Event]:
    """Give a small table's empty seats to the computer, and deal."""
    if table.is_hall and not table.players:
        raise Refused("no_players", text("Nobody has a ticket yet."))
    empty = 0 if table.is_hall else table.capacity - table.players
    computers = list(islice(_computers(table), empty))
    seats = [seat for seat in table.people() + computers if seat.playing]
    dealer = _dealer(table, entropy)
    dealt = [(seat.id, grid) for seat in seats if not seat.paper for grid in next(dealer)]
    tickets = [Ticket(number, *each) for number, each in enumerate(dealt, 1)]
    tickets += [paper_ticket(table, seat.paper, seat.id) for seat in seats if seat.paper]
    started = Started(now, derive(entropy, "game")[:24], derive(entropy, "draw"), tuple(tickets))
    return [*map(Seated, computers), started]


def paper_ticket(table: Table, number: int, seat: int) -> Ticket:
    return Ticket(serials.ticket_id(number), seat, table.papers[number - serials.FIRST_NUMBER].grid)


def contents_in_play(table: Table) -> tuple[frozenset[int], ...]:
    return table.paper_contents, table.game.contents if table.game else frozenset()


def derive(entropy: bytes, purpose: str) -> str:
    """Values for different purposes, none of which tells anything of another."""
    return sha256(entropy + purpose.encode()).hexdigest()


def _dealer(table: Table, entropy: bytes) -> Iterator[list[Grid]]:
    random = Random(derive(entropy, "deal"))
    return hands(random, table.rules.tickets, table.rules.columns, *contents_in_play(table))


def _newcomer(table: Table, name: str, device: str) -> Seat:
    name = told_apart(clean_name(name), table.names)
    return Seat(table.last_seat + 1, name, device, auto_mark=table.rules.marking == "auto")


def _pass_on(game: Game, leaving: Seat, taking: Seat) -> list[Event]:
    passed = tuple(replace(ticket, seat=taking.id) for ticket in game.hand(leaving.id))
    return [Seated(replace(leaving, left=True)), Dealt(passed)]


def _computers(table: Table) -> Iterator[Seat]:
    names = sorted(_COMPUTER_NAMES, key=lambda name: likeness(name) in table.names)
    for number, name in enumerate(names, table.last_seat + 1):
        yield Seat(number, told_apart(name, table.names))


def _playable(rules: Rules, capacity: int) -> Rules:
    """The rules with the host's own prizes named cleanly, if they can be played."""
    check_playable(rules, capacity)
    try:
        own = {key: replace(each, name=clean_name(each.name)) for key, each in rules.own.items()}
    except Refused:
        message = text("A prize of your own needs a name of 1 to %(most)s characters.")
        raise Refused("bad_rules", message, most=LONGEST_NAME) from None
    return replace(rules, own=own)


def _full() -> Refused:
    return Refused("full", text("Every seat at this table is taken."))


def _check_lobby(table: Table) -> None:
    if table.game:
        raise Refused("not_lobby", text("That can be changed between games, in the lobby."))


def _check_capacity(capacity: int, people: int) -> None:
    if not FEWEST_SEATS <= capacity <= MOST_IN_A_HALL:
        raise Refused(
            "bad_seats",
            text("A table has from %(fewest)s to %(most)s seats."),
            fewest=FEWEST_SEATS,
            most=MOST_IN_A_HALL,
        )
    if people > capacity:
        raise Refused(
            "bad_seats", text("There are %(people)s people, and each needs a seat."), people=people
        )
