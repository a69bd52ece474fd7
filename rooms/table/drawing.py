"""The host's own draws: asking for the next number, or calling and taking back one from a bag."""

from collections.abc import Sequence

from game import play
from game.prizes import NOT_YET
from game.state import Game
from game.tickets import LAST_NUMBER
from game.words import Refused, text
from rooms.table import commands
from rooms.table.events import Event
from rooms.table.state import Table


def draw_next(table: Table, seen: int, now: float) -> Sequence[Event]:
    if table.phase == "ended":
        return []
    game = running(table)
    if game.rules.pace_s is not None:
        raise Refused("not_manual", text("The numbers come by themselves at this pace."))
    if seen != game.count:
        return []
    _check_not_paused(game)
    return play.draw_next(game, table.automatic, now, table.shouts_s)


def call(table: Table, command: commands.Call, now: float) -> Sequence[Event]:
    game, number = _with_a_bag(table), _read_number(command.number)
    if command.seen != game.count:
        return []
    if (came_on := game.positions[number]) != NOT_YET:
        message = text("%(number)s is already out: it was call %(call)s.")
        raise Refused("already_called", message, number=number, call=came_on)
    if play.is_last_house_won(game):
        raise Refused("not_playing", text("The game is over."))
    _check_not_paused(game)
    return play.call_from_bag(game, table.automatic, number, now)


def undo(table: Table, command: commands.Undo, now: float) -> Sequence[Event]:
    game, number = _with_a_bag(table), _read_number(command.number)
    is_newest = command.seen == game.count == game.positions[number]
    return [play.undo(game, now)] if is_newest else []


def running(table: Table) -> Game:
    if game := table.running:
        return game
    raise Refused("not_playing", text("No game is being played."))


def _with_a_bag(table: Table) -> Game:
    game = running(table)
    if game.rules.draw != "bag":
        raise Refused("not_bag", text("At this table the site draws the numbers."))
    return game


def _read_number(given: object) -> int:
    if type(given) is not int or not 1 <= given <= LAST_NUMBER:
        raise Refused("bad_number", text("A number is from 1 to 90."))
    return given


def _check_not_paused(game: Game) -> None:
    if game.phase == "paused":
        raise Refused("paused", text("The game is paused. Carry on first."))
