"""Every change to a table: how each event is folded into it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce

from game import events as game_events
from game import state as game_state
from game.layered import revised
from game.rules import Rules
from game.scoring import scores
from game.state import Game
from game.tickets import contents
from rooms.table import books, events
from rooms.table.events import Event, Paper, Seat
from rooms.table.indexes import with_seats
from rooms.table.party import BETWEEN_ROUNDS_S, Entrant, Tally
from rooms.table.serials import FIRST_NUMBER
from rooms.table.state import MOST_SEATS, Step, Table

PAST_GAMES_KEPT = 50

_REPEATABLE = (
    events.Seated,
    events.Locked,
    events.Switched,
    events.StoodIn,
    events.Checking,
    events.Rekeyed,
    events.Uninvited,
    events.PutOnHold,
    game_events.PaceSet,
    game_events.Resumed,
    game_events.Undone,
)


def fold(table: Table, happened: Iterable[Event]) -> Table:
    return reduce(apply, happened, table)


def steps_of(table: Table, happened: Iterable[Event]) -> list[Step]:
    return [Step(event, table := apply(table, event)) for event in happened]


def apply(table: Table, event: Event) -> Table:
    changed = _apply(table, event)
    weight = weight_of(event)
    return replace(changed, changes=changed.changes + weight) if weight else changed


def weight_of(event: Event) -> int:
    """What an event adds to `changes`, in seats' worth. A game bounds its own events."""
    match event:
        case events.HandedOut(seats):
            return len(seats)
        case events.Invited(guests):
            return len(guests)
        case events.Planned(rounds=rounds):
            return 1 + sum(len(each.rules.prizes) for each in rounds)
        case events.Arranged(rules):
            return 1 + len(rules.own)
        case _:
            return isinstance(event, _REPEATABLE)


def _apply(table: Table, event: Event) -> Table:
    match event:
        case events.Opened():
            return _open(table.code, event)
        case events.Arranged(rules, capacity, grow, hall):
            return _with_rules(
                replace(table, usual_rules=rules, capacity=capacity, grow=grow, is_hall=hall)
            )
        case events.Switched(reactions, suspense):
            usual, present = (
                replace(rules, reactions=reactions, suspense=suspense)
                for rules in (table.usual_rules, table.rules)
            )
            return replace(table, usual_rules=usual, rules=present)
        case events.Planned():
            return _plan(table, event)
        case events.Invited(guests):
            return replace(
                table, guests=revised(table.guests, {each.code: each for each in guests})
            )
        case events.Uninvited(code):
            return replace(table, guests=revised(table.guests, {}, [code]))
        case events.PutOnHold(on, due_at):
            return replace(table, is_on_hold=on, round_due_at=due_at or table.round_due_at)
        case events.PartyEnded():
            return replace(table, tally=replace(table.tally, is_over=True))
        case events.Printed(papers):
            return _print(table, papers)
        case events.HandedOut(seats):
            return with_seats(table, seats)
        case events.Seated(seat):
            return with_seats(_rename_paper(table, seat), [seat])
        case events.Forgotten(game):
            past, parties = (
                tuple(each for each in ids if each != game)
                for ids in (table.past, table.past_parties)
            )
            return replace(table, past=past, past_parties=parties)
        case events.Locked(locked):
            return replace(table, locked=locked)
        case events.StoodIn(seat):
            return replace(table, stand_in=seat)
        case events.Checking(seat, on):
            return replace(
                table, checking=table.checking | {seat} if on else table.checking - {seat}
            )
        case events.Rekeyed():
            return table
        case events.Erased():
            return Table(table.code, is_erased=True)
        case game_events.Started():
            return replace(table, game=game_state.begin(table.rules, event), is_on_hold=False)
        case _:
            return _play(table, event)


def _open(code: str, event: events.Opened) -> Table:
    lobby = Table(
        code,
        usual_rules=event.rules,
        capacity=event.capacity,
        grow=event.grow,
        is_hall=event.capacity > MOST_SEATS if event.hall is None else event.hall,
        host=event.host,
        last_seat=event.last_seat,
        past=event.past,
        locked=event.locked,
        stand_in=event.stand_in,
        party=event.party,
        rounds=event.rounds,
        tally=event.tally or Tally(),
        guests={guest.code: guest for guest in event.guests},
        past_parties=event.past_parties,
        round_due_at=event.round_due_at,
        is_on_hold=event.is_on_hold,
    )
    lobby = replace(lobby, rules=lobby.rules_of(len(lobby.tally.games)))
    return with_seats(_print(lobby, event.papers), event.seats)


def marked_anew(seats: Iterable[Seat], before: Rules, after: Rules) -> Iterable[Seat] | None:
    """A new way of marking applies to everyone. None if it is the same as before."""
    if (before.marking, before.marking_choice) == (after.marking, after.marking_choice):
        return None
    return [replace(seat, auto_mark=after.marking == "auto") for seat in seats]


def _with_rules(table: Table) -> Table:
    """A game that has been dealt keeps its own."""
    if table.game:
        return table
    rules = table.rules_of(len(table.tally.games))
    changed = marked_anew(table.seats.values(), table.rules, rules)
    return with_seats(replace(table, rules=rules), changed or ())


def _plan(table: Table, event: events.Planned) -> Table:
    party, tally = event.party, table.tally if table.party else Tally(event.id)
    if len(event.rounds) != len(table.rounds):
        tally = replace(tally, is_over=len(tally.games) >= (len(event.rounds) or 1))
    planned = _with_rules(replace(table, party=party, rounds=event.rounds, tally=tally))
    dropped = set(table.party.teams if table.party else ()) - set(party.teams)
    if not dropped:
        return planned
    guests = {k: replace(v, team="") if v.team in dropped else v for k, v in table.guests.items()}
    seats = (replace(seat, team="") for seat in planned.seats.values() if seat.team in dropped)
    return with_seats(replace(planned, guests=guests), seats)


def _count_round(table: Table, game: Game, ended_at: float) -> Table:
    points = scores(game)
    played = {
        seat.id: Entrant(
            seat.name, seat.team, str(points.get(seat.id, 0)), None, seat.paper, seat.left
        )
        for seat in map(table.seats.__getitem__, game.hands)
        if not seat.computer and not seat.is_removed
    }
    tally = table.tally.after(game.id, played, table.round_count)
    parties = table.past_parties if table.tally.games else (*table.past_parties, tally.id)
    return replace(
        table,
        tally=tally,
        past_parties=parties[-PAST_GAMES_KEPT:],
        round_due_at=ended_at + BETWEEN_ROUNDS_S,
    )


def _play(table: Table, event: game_events.GameEvent) -> Table:
    game = game_state.apply(table.game, event) if table.game else None
    if isinstance(event, game_events.PaceSet):
        rules, usual = (replace(each, pace=event.pace) for each in (table.rules, table.usual_rules))
        return replace(table, game=game, rules=rules, usual_rules=usual)
    if isinstance(event, game_events.Resumed):
        return replace(table, game=game, checking=frozenset())
    if game and isinstance(event, game_events.Ended):
        past = (*table.past, game.id)[-PAST_GAMES_KEPT:]
        ended = replace(table, game=game, past=past, checking=frozenset())
        return _count_round(ended, game, event.at) if table.party else ended
    return replace(table, game=game)


def _print(table: Table, papers: Sequence[Paper]) -> Table:
    grids = (grid for paper in papers for grid in books.tickets_of(paper, table.round - 1))
    printed = table.paper_contents.union(map(contents, grids))
    return replace(table, papers=(*table.papers, *papers), paper_contents=printed)


def _rename_paper(table: Table, seat: Seat) -> Table:
    """A renamed guest's ticket is printed again under the new name."""
    was = table.seats.get(seat.id)
    if not (seat.paper and was and was.name != seat.name):
        return table
    papers, at = list(table.papers), seat.paper - FIRST_NUMBER
    papers[at] = replace(papers[at], name=seat.name)
    return replace(table, papers=tuple(papers))
