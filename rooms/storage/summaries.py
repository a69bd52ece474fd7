"""Finished games, shaped by `rooms.table.summary`."""

from datetime import UTC, datetime

from game.state import Game
from game.words import Refused, text
from rooms.models import Owner, Summary
from rooms.storage.codec import UnknownFormatError
from rooms.table.state import Table
from rooms.table.summary import summary

FORMAT_VERSION = 1


def no_game() -> Refused:
    return Refused("no_game", text("There are no results here. The host may have deleted them."))


def save(table: Table, game: Game, ended_at: float) -> None:
    Summary.objects.create(
        game=game.id,
        ended=datetime.fromtimestamp(ended_at, UTC),
        version=FORMAT_VERSION,
        data=summary(table, game),
        owner=Owner.objects.filter(code=table.code).first(),
    )


def check_kept(game: str) -> None:
    """Refuse a game that has no summary, without reading one that has."""
    if not Summary.objects.filter(game=game).exists():
        raise no_game()


def read(game: str) -> Summary:
    found = Summary.objects.filter(game=game).first()
    if found is None:
        raise no_game()
    if found.version > FORMAT_VERSION:
        raise UnknownFormatError
    return found


def forget(game: str) -> None:
    Summary.objects.filter(game=game).delete()


def forget_older(ended_before: float) -> None:
    Summary.objects.filter(ended__lt=datetime.fromtimestamp(ended_before, UTC)).delete()
