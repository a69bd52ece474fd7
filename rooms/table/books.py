"""A paper guest's book: a page of tickets for each round. A page is stored as a short string."""

from collections.abc import Iterable

from game.tickets import COLUMNS, ROWS, Grid
from rooms.table.events import Paper

_BLANK = ord("#")


def page_of(grids: Iterable[Grid]) -> str:
    return "".join(chr(_BLANK + (square or 0)) for grid in grids for row in grid for square in row)


def tickets_of(paper: Paper, played: int) -> list[Grid]:
    """For the round after so many have been played. A book that has run out begins again."""
    if not paper.book:
        return [paper.grid]
    squares = [ord(each) - _BLANK or None for each in paper.book[played % len(paper.book)]]
    rows = [tuple(squares[at : at + COLUMNS]) for at in range(0, len(squares), COLUMNS)]
    return [tuple(rows[at : at + ROWS]) for at in range(0, len(rows), ROWS)]
