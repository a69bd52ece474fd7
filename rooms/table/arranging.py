"""A table's seats and rules: opening it, changing them between games, and the rematch."""

from collections.abc import Sequence
from dataclasses import replace

from game.rules import SWITCHES, Rules, read_rules
from game.words import Refused, text
from rooms.table import commands
from rooms.table.changes import apply, fold, marked_anew
from rooms.table.events import Arranged, Event, Opened, Planned, Seat, Seated, Switched
from rooms.table.names import clean_name
from rooms.table.party import Party, Round
from rooms.table.planning import in_round, playable, read_party, read_rounds, too_many_rounds
from rooms.table.seating import check_lobby, derive, newcomer
from rooms.table.state import MOST_PLAYERS, MOST_SEATS, Table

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
    rules = playable(rules, capacity)
    table = Table("", rules, rules, capacity, grow, is_hall, host=1)
    for name in names:
        seat = newcomer(table, name, device)
        if seat.id == table.host:
            seat = replace(seat, playing=playing, name_in_company=name_in_company)
        table = apply(table, Seated(seat))
    return lobby(table)


def open_caller_only(name: str, device: str, rules: Rules) -> Opened:
    """A table with no seats and no prizes, for a room that has tickets of its own."""
    host = Seat(1, clean_name(name), device, playing=False)
    return Opened(Rules(pace=rules.pace, prizes={}, draw=rules.draw), 0, (host,), host.id, host.id)


def lobby(table: Table) -> Opened:
    """The table's people and rules, with no game. Whoever was waiting now has a seat."""
    capacity = table.capacity if table.grow else max(table.capacity, table.players)
    people, coming = table.people(), table.rules_of(len(table.tally.games))
    return Opened(
        rules=table.usual_rules,
        capacity=capacity,
        seats=tuple(marked_anew(people, table.rules, coming) or people),
        host=table.host,
        last_seat=table.last_seat,
        past=table.past,
        locked=table.locked,
        stand_in=table.stand_in,
        papers=table.papers,
        grow=table.grow,
        hall=None if table.is_hall == (capacity > MOST_SEATS) else table.is_hall,
        party=table.party,
        rounds=table.rounds,
        tally=table.tally if table.party else None,
        guests=tuple(table.guests.values()),
        past_parties=table.past_parties,
        round_due_at=table.round_due_at,
        is_on_hold=table.is_on_hold,
    )


def with_party(opened: Opened, command: commands.Arrange, entropy: bytes, now: float) -> Opened:
    """A new table, with the party and rounds that it was asked to have."""
    if command.rounds == []:
        raise too_many_rounds()
    table = apply(Table(""), opened)
    return lobby(fold(table, arrange(table, command, entropy, now)))


def arrange(table: Table, command: commands.Arrange, entropy: bytes, now: float) -> list[Event]:
    """Change the seats, the rules or the party between games, or a switch at any time."""
    switches = {key: value for key, value in command.rules.items() if key in SWITCHES}
    if switches and command == commands.Arrange(rules=switches, game=command.game):
        rules = read_rules(switches, table.rules)
        return [] if rules == table.rules else [Switched(rules.reactions, rules.suspense)]
    check_lobby(table)
    rules = read_rules(command.rules, table.usual_rules)
    if table.is_caller_only and command == commands.Arrange(
        rules={"draw": rules.draw}, game=command.game
    ):
        return [] if rules == table.usual_rules else [Arranged(rules, 0, table.grow, table.is_hall)]
    grow = table.grow if command.grow is None else command.grow
    capacity, is_hall = table.capacity if grow else table.size, table.is_hall
    if command.seats is not None or table.is_caller_only:
        capacity = command.seats or 0
        is_shared = table.shares_a_phone(table.host)
        _check_capacity(capacity, 0 if grow else table.players, is_shared=is_shared)
        is_hall = capacity > MOST_SEATS and (table.is_hall or not grow)
    seats = max(capacity, table.players)
    arranged = Arranged(playable(rules, seats), capacity, grow, is_hall)
    party = read_party(command.party, table.party, now)
    rounds = _rounds(table, command.rounds, arranged.rules, seats)

    happened: list[Event] = []
    if arranged != Arranged(table.usual_rules, table.capacity, table.grow, table.is_hall):
        happened.append(arranged)
    happened += plan(table, party, rounds, entropy)
    changed = fold(table, happened)
    rounds_to_come = range(len(table.tally.games), table.round_count) if table.papers else ()
    if any(table.rules_of(at).columns != changed.rules_of(at).columns for at in rounds_to_come):
        raise Refused("bad_rules", text("The columns cannot change once tickets are printed."))
    return happened


def plan(table: Table, party: Party, rounds: tuple[Round, ...], entropy: bytes) -> list[Event]:
    if (party, rounds) == (table.party or Party(), table.rounds):
        return []
    return [Planned(party, rounds, party_id(entropy))]


def party_id(entropy: bytes) -> str:
    return derive(entropy, "party")[:24]


def _rounds(table: Table, given: object, usual: Rules, seats: int) -> tuple[Round, ...]:
    """A round that has been played stays as it was."""
    played = len(table.tally.games)
    if given is None:
        for number, each in enumerate(table.rounds[played:], played + 1):
            try:
                playable(each.over(usual), seats)
            except Refused as refused:
                raise in_round(number, refused) from None
        return table.rounds
    rounds = () if given == [] else read_rounds(given, usual, seats)
    if (len(rounds) or 1) < played:
        message = text("“rounds” cannot be fewer than the %(played)s that have been played.")
        raise Refused("bad_party", message, played=played)
    kept = table.rounds[:played] if rounds else ()
    return (*kept, *rounds[len(kept) :])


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
