"""A table's seats and rules: opening it, changing them between games, and the rematch."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from game.rules import Rules, check_playable, read_rules
from game.words import Refused, text
from rooms.table import commands
from rooms.table.events import Arranged, Event, Opened, Seat, Seated
from rooms.table.names import LONGEST_NAME, clean_name, likeness
from rooms.table.seating import check_lobby, newcomer
from rooms.table.state import MOST_PLAYERS, MOST_SEATS, Table, apply

FEWEST_SEATS = 2
CLASSIC_SEATS = 6


def open_table(
    names: Sequence[str],
    device: str,
    capacity: int,
    rules: Rules,
    *,
    playing: bool = True,
    grow: bool = False,
    name_in_company: str = "",
) -> Opened:
    """A new table. Several names share the one device, and the first is host."""
    _check_capacity(capacity, len(names), is_shared=len(names) > 1)
    is_hall = capacity > MOST_SEATS and not grow
    table = Table("", _playable(rules, capacity), capacity, grow, is_hall, host=1)
    for name in names:
        seat = newcomer(table, name, device)
        if seat.id == table.host:
            seat = replace(seat, playing=playing, name_in_company=name_in_company)
        table = apply(table, Seated(seat))
    return lobby(table)


def open_caller_only(name: str, device: str, rules: Rules) -> Opened:
    """A table with no seats and no prizes, for a room that has tickets of its own."""
    host = Seat(1, clean_name(name), device, playing=False)
    return Opened(Rules(pace=rules.pace, prizes={}), 0, (host,), host.id, host.id)


def lobby(table: Table) -> Opened:
    """The table's people and rules, with no game. Whoever was waiting now has a seat."""
    capacity = table.capacity if table.grow else max(table.capacity, table.players)
    return Opened(
        rules=table.rules,
        capacity=capacity,
        seats=tuple(table.people()),
        host=table.host,
        last_seat=table.last_seat,
        past=table.past,
        locked=table.locked,
        stand_in=table.stand_in,
        papers=table.papers,
        grow=table.grow,
        hall=None if table.is_hall == (capacity > MOST_SEATS) else table.is_hall,
    )


def arrange(table: Table, command: commands.Arrange) -> list[Event]:
    """Change the seats or the rules between games."""
    check_lobby(table)
    rules = read_rules(command.rules, table.rules)
    grow = table.grow if command.grow is None else command.grow
    capacity, is_hall = table.capacity if grow else table.size, table.is_hall
    if command.seats is not None or table.is_caller_only:
        capacity = command.seats or 0
        is_shared = table.shares_a_phone(table.host)
        _check_capacity(capacity, 0 if grow else table.players, is_shared=is_shared)
        is_hall = capacity > MOST_SEATS and (table.is_hall or not grow)
    rules = _playable(rules, max(capacity, table.players))
    if table.papers and rules.columns != table.rules.columns:
        raise Refused("bad_rules", text("The columns cannot change once tickets are printed."))
    arranged = Arranged(rules, capacity, grow, is_hall)
    is_the_same = arranged == Arranged(table.rules, table.capacity, table.grow, table.is_hall)
    return [] if is_the_same else [arranged]


def same_name(name: str) -> Refused:
    message = text("Two prizes are called “%(name)s”. Give your own prize another name.")
    return Refused("bad_rules", message, name=name)


def _playable(rules: Rules, capacity: int) -> Rules:
    """The rules with the host's own prizes named cleanly, if they can be played."""
    check_playable(rules, capacity)
    try:
        own = {key: replace(each, name=clean_name(each.name)) for key, each in rules.own.items()}
    except Refused:
        message = text("A prize of your own needs a name of 1 to %(most)s characters.")
        raise Refused("bad_rules", message, most=LONGEST_NAME) from None
    rules = replace(rules, own=own)
    names = Counter(likeness(rules.prize(key).name) for key in rules.prizes)
    for each in own.values():
        if names[likeness(each.name)] > 1:
            raise same_name(each.name)
    return rules


def _check_capacity(capacity: int, people: int, *, is_shared: bool) -> None:
    if not FEWEST_SEATS <= capacity <= MOST_PLAYERS:
        raise Refused(
            "bad_seats",
            text("A table has from %(fewest)s to %(most)s seats."),
            fewest=FEWEST_SEATS,
            most=MOST_PLAYERS,
        )
    if people > capacity:
        raise Refused(
            "bad_seats", text("There are %(people)s people, and each needs a seat."), people=people
        )
    if is_shared and capacity > MOST_SEATS:
        raise Refused("bad_seats", text("Pass and play has eight seats at most."))
