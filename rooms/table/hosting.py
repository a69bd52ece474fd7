"""The host's commands. One that asks for what already is does nothing."""

from collections.abc import Sequence
from dataclasses import replace

from game import play
from game.events import Ended, PaceSet, PauseCause, Paused, Resumed
from game.rules import read_pace
from game.words import Refused, text
from rooms.table import arranging, commands, drawing, moving, paper, passes, rounds, seating
from rooms.table.commands import Decision, Request
from rooms.table.events import Checking, Event, Forgotten, Locked, Planned
from rooms.table.party import Party
from rooms.table.state import Table

_RUNNING_THE_GAME = (
    commands.Start,
    commands.Pause,
    commands.Resume,
    commands.Next,
    commands.Call,
    commands.Undo,
    commands.Pace,
    commands.Hold,
)


_AT_THE_CONSOLE = (
    commands.Rename,
    commands.Remove,
    commands.Lock,
    commands.Play,
    commands.Roster,
    commands.Print,
    commands.HandOut,
    commands.Inspect,
    commands.Shout,
    commands.Find,
    commands.Check,
    commands.Claims,
    commands.Invite,
    commands.Uninvite,
)


def host(table: Table, request: Request, now: float) -> Decision:
    check_may(table, request)
    match request.command:
        case commands.Print() as printing:
            return paper.print_tickets(table, printing, request.entropy)
        case commands.Inspect(serial=serial):
            return paper.inspect(table, serial)
        case commands.Shout() as shout:
            return paper.shout(table, shout)
        case commands.Find(name=name):
            return paper.find(table, name)
        case commands.Invite() as invitation:
            return passes.invite(table, invitation, request.entropy)
        case commands.NewKey():
            return moving.new_key(request.entropy)
        case _:
            return Decision(_events(table, request, now))


def check_may(table: Table, request: Request) -> None:
    """Stand-ins and co-hosts keep a game going and may begin the next, but not cut one short."""
    seats, command = table.seats_of(request.device), request.command
    runs_the_game = isinstance(command, _RUNNING_THE_GAME) or (
        isinstance(command, commands.Again | commands.Finish)
        and (table.running is None or play.is_over(table.running))
    )
    if table.host in seats or (table.stand_in in seats and runs_the_game):
        return
    if table.is_staff(request.device):
        is_about_staff = (
            isinstance(command, commands.Rename | commands.Remove) and command.seat in table.staff
        )
        if runs_the_game or (isinstance(command, _AT_THE_CONSOLE) and not is_about_staff):
            return
    raise Refused("not_host", text("Only the host can do that."))


def _events(table: Table, request: Request, now: float) -> Sequence[Event]:
    match request.command:
        case commands.Start():
            return rounds.start(table, request, now)
        case commands.Again():
            return rounds.again(table, request.entropy, now)
        case commands.AddRound() as command:
            return rounds.add_round(table, command, request.entropy)
        case commands.EndParty():
            return rounds.end_party(table)
        case commands.Hold(on=on):
            return rounds.hold(table, now, on=on)
        case commands.Uninvite(code=code):
            return passes.uninvite(table, code, request.device)
        case commands.Picture(id=picture):
            party = replace(table.party or Party(), picture=picture)
            return arranging.plan(table, party, table.rounds, request.entropy)
        case commands.Pause(seen=seen):
            return _pause(table, request, seen, "host")
        case commands.Check() as command:
            return _check(table, request, command, now)
        case commands.Resume():
            return [Resumed(now)] if drawing.running(table).phase == "paused" else []
        case commands.Pace(pace=given):
            pace = read_pace(given)
            return [] if pace == table.rules.pace else [PaceSet(now, pace)]
        case commands.Next(seen=seen):
            return drawing.draw_next(table, seen, now)
        case commands.Call() as command:
            return drawing.call(table, command, now)
        case commands.Undo() as command:
            return drawing.undo(table, command, now)
        case commands.Forget(summary=summary):
            return _forget(table, summary)
        case commands.Arrange() as command:
            return arranging.arrange(table, command, request.entropy, now)
        case commands.Add(name=name):
            return seating.add(table, name, request.device or "")
        case commands.Rename(seat=seat, name=name):
            return seating.rename(table, seating.person(table, seat), name)
        case commands.Remove(seat=seat):
            return seating.remove(table, seating.person(table, seat))
        case commands.Assist(seat=seat, on=on):
            return seating.assist(table, seating.person(table, seat), on=on)
        case commands.Cohost(seat=seat, on=on):
            return seating.name_cohost(table, seating.person(table, seat), on=on)
        case commands.Play(on=on):
            return seating.set_playing(table, table.seats[table.seats_of(request.device)[0]], on=on)
        case commands.HandOut() as handing:
            return paper.hand_out(table, handing)
        case commands.Finish():
            return [Ended(now)] if table.running else []
        case commands.Lock(locked=locked):
            return [] if locked == table.locked else [Locked(locked)]
        case other:
            raise TypeError(other)


def _forget(table: Table, summary: str) -> list[Event]:
    """The picture goes with the results of the party that shows it."""
    if summary not in table.past + table.past_parties:
        return []
    if table.party and table.party.picture and summary == table.tally.id:
        return [
            Planned(replace(table.party, picture=""), table.rounds, summary),
            Forgotten(summary),
        ]
    return [Forgotten(summary)]


def _pause(table: Table, request: Request, seen: int | None, cause: PauseCause) -> list[Event]:
    game = drawing.running(table)
    is_saved = request.in_time and seen == game.count - 1
    return [Paused(seen if is_saved else None, cause)] if game.phase == "playing" else []


def _check(table: Table, request: Request, command: commands.Check, now: float) -> list[Event]:
    """The game waits while anyone is checking a shout, and goes on when the last says so."""
    seat = table.seats_of(request.device)[0]
    changed: list[Event] = (
        [Checking(seat, command.on)] if command.on != (seat in table.checking) else []
    )
    if command.on:
        return [*_pause(table, request, command.seen, "shout"), *changed]
    if command.carry_on and table.phase == "paused" and table.checking <= {seat}:
        return [Resumed(now)]
    return changed
