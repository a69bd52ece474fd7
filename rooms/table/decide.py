"""The one door: people, computer players and the caller all change a table through `decide`."""

from collections.abc import Sequence

from game import play
from game.words import Refused, text
from rooms.table import cheer, claiming, commands, hosting, moving, passes, rounds, seating
from rooms.table.attendance import attend
from rooms.table.bounds import keep_bounded
from rooms.table.commands import Decision, Request
from rooms.table.events import Erased, Event
from rooms.table.state import Table


def decide(table: Table, request: Request, now: float) -> Decision:
    """The events that a request leads to, and its reply. Raises Refused."""
    if table.is_erased:
        raise erased()
    if isinstance(request.command, commands.Sent):
        check_game(table, request.command)
    return keep_bounded(table, request, _obey(table, request, now))


def _obey(table: Table, request: Request, now: float) -> Decision:
    match command := request.command:
        case commands.Tick():
            return Decision(_tick(table, command, now))
        case commands.Sync():
            return Decision()
        case commands.Attend(presence=presence):
            return Decision(
                rounds.start_if_due(table, presence, request, now) or attend(table, presence, now)
            )
        case commands.Admit(code=code):
            return passes.admit(table, code, request.device or "", request.entropy)
        case commands.Team():
            return Decision(passes.set_team(table, command, request.device))
        case commands.Face():
            return Decision(cheer.set_face(table, command, request.device))
        case commands.Join():
            return seating.join(table, command, request.device or "", request.entropy)
        case commands.Leave():
            own = table.seats_of(request.device)
            return Decision(seating.unseat(table, seating.person(table, own[0] if own else 0)))
        case commands.Link(seat=seat):
            return moving.make_link(table, request, seat, now)
        case commands.Move(link=link):
            return moving.move(table, link, request.device or "", now)
        case commands.Reclaim():
            return moving.move_device(table, table.seats[table.host], request.device or "")
        case commands.Erase():
            return Decision([Erased()])
        case commands.Claim():
            return claiming.claim(table, request, command)
        case commands.Marking(auto=auto):
            return claiming.set_marking(table, request.device, auto=auto)
        case _:
            return hosting.host(table, request, now)


def _tick(table: Table, tick: commands.Tick, now: float) -> Sequence[Event]:
    if tick.presence and (happened := attend(table, tick.presence, now)):
        return happened  # Whatever else is due stays due, for the next tick.
    if (game := table.running) is None:
        return ()
    was_held_up = game.next_at is not None and now - game.next_at > tick.patience_s
    interrupted_at = now if was_held_up else tick.interrupted_at
    return play.tick(game, table.automatic, now, interrupted_at, table.shouts_s)


def erased() -> Refused:
    return Refused("no_table", text("The host has erased this table."))


def check_game(table: Table, command: commands.Sent) -> None:
    if command.game is not None and (table.game is None or table.game.id != command.game):
        raise Refused("stale_game", text("That was meant for an earlier game."))
