"""Text, numbers and tickets as people type or paste them."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Literal

from game.tickets import COLUMN_RANGES, COLUMNS, LAST_NUMBER, NUMBERS_IN_A_ROW, ROWS, Columns, Grid
from game.words import Refused, text

LONGEST_PASTE = 10_000
_SLICE = 256

_SEPARATORS = re.compile(r"""[\s,;.:|/\\_*·•।॥，、()\[\]{}"'–—+=~#\u2500-\u25ff-]+""")
_LABEL = re.compile(r"[^\W\d_][^:,;\n]{0,60}:")
_BLANKS = {"", "×", "✕", "✗", "o", "null", "none", "blank", "empty"}


def normalized(typed: str, form: Literal["NFC", "NFD", "NFKC", "NFKD"] = "NFKC") -> str:
    """In slices, since the library takes quadratic time over a run of combining marks."""
    slices = (typed[at : at + _SLICE] for at in range(0, len(typed), _SLICE))
    return "".join(unicodedata.normalize(form, each) for each in slices)  # noqa: TID251


def plain(typed: str) -> str:
    """A paste of numbers without what is invisible in it. Raises Refused if it is far too long."""
    if len(typed) > LONGEST_PASTE:
        message = text("That is too long. Paste only the numbers, in %(most)s characters at most.")
        raise Refused("bad_number", message, most=LONGEST_PASTE)
    return "".join(each for each in normalized(typed) if unicodedata.category(each) != "Cf")


def words_in(line: str) -> list[object]:
    """Whole numbers in any digits, and whatever else stands between the separators."""
    words = filter(None, _SEPARATORS.split(line))
    return [int(word) if word.isdecimal() and len(word) < 9 else word for word in words]


def without_labels(line: str) -> str:
    """Without such as "Called so far:" or "Row 1:"."""
    return _LABEL.sub(" ", line)


def read_numbers(given: str | Iterable[object]) -> list[int]:
    """Distinct numbers from 1 to 90, from a list or from text with any separators and digits."""
    words = words_in(plain(given)) if isinstance(given, str) else given
    found: dict[int, None] = {}
    for word in words:
        if type(word) is not int or not 1 <= word <= LAST_NUMBER:
            message = text("“%(word)s” is not a number from 1 to 90.")
            raise Refused("bad_number", message, word=str(word)[:20])
        if word in found:
            raise Refused("bad_number", text("%(number)s is there twice."), number=word)
        found[word] = None
    return list(found)


def read_grid(given: object) -> Grid:
    """Three lists of nine, with five distinct numbers in each; or a ticket as it is typed."""
    if isinstance(given, str):
        return read_ticket(given)
    if not (
        isinstance(given, list | tuple)
        and len(given) == ROWS
        and all(isinstance(row, list | tuple) and len(row) == COLUMNS for row in given)
    ):
        raise Refused("bad_ticket", text("A ticket is three rows of nine squares."))
    grid = tuple(tuple(None if _is_blank(square) else square for square in row) for row in given)
    read_numbers(square for row in grid for square in row if square is not None)
    for index, row in enumerate(grid, 1):
        _check_row(index, COLUMNS - row.count(None))
    return grid


def read_ticket(typed: str, convention: Columns = "1-9") -> Grid:
    """Fifteen numbers typed row by row, each put in its column."""
    lines = _lines_of_ticket(plain(typed))
    numbers = read_numbers(word for line in lines for word in line)
    if len(lines) == ROWS:
        for index, line in enumerate(lines, 1):
            _check_row(index, len(line))
    if len(numbers) != ROWS * NUMBERS_IN_A_ROW:
        message = text("A ticket has 15 numbers, and this has %(count)s.")
        raise Refused("bad_ticket", message, count=len(numbers))
    rows = [sorted(numbers[at : at + NUMBERS_IN_A_ROW]) for at in (0, 5, 10)]
    layouts = [[_columns_of(row, each) for row in rows] for each in (convention, *COLUMN_RANGES)]
    fitting = (each for each in layouts if all(len(set(row)) == len(row) for row in each))
    return tuple(map(_spread, rows, next(fitting, layouts[0])))


def _lines_of_ticket(typed: str) -> list[list[object]]:
    with suppress(ValueError, RecursionError):
        if isinstance(saved := json.loads(typed), dict) and "grid" in saved:
            typed = str(saved["grid"])
    lines = (words_in(without_labels(line)) for line in typed.splitlines())
    found = [kept for line in lines if (kept := [word for word in line if not _is_blank(word)])]
    has_title = len(found) == ROWS + 1 and isinstance(found[0][0], str)
    return found[1:] if has_title else found


def _is_blank(square: object) -> bool:
    if isinstance(square, str):
        return square.strip(" -_.*").lower() in _BLANKS or set(square.lower()) == {"x"}
    return square is None or (type(square) is int and square == 0)


def _check_row(index: int, count: int) -> None:
    if count != NUMBERS_IN_A_ROW:
        message = text("Every row has five numbers, and row %(row)s has %(count)s.")
        raise Refused("bad_ticket", message, row=index, count=count)


def _columns_of(row: Sequence[int], convention: Columns) -> list[int]:
    ranges = COLUMN_RANGES[convention]
    return [next(at for at, held in enumerate(ranges) if number in held) for number in row]


def _spread(row: Sequence[int], columns: Sequence[int]) -> tuple[int | None, ...]:
    """A misprinted row may have two numbers for one column; the second moves along."""
    squares: list[int | None] = [None] * COLUMNS
    at = -1
    for place, (number, column) in enumerate(zip(row, columns, strict=True)):
        at = min(max(column, at + 1), COLUMNS - len(row) + place)
        squares[at] = number
    return tuple(squares)
