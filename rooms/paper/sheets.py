"""Laying tickets out on sheets of paper. css/print/sheets.css gives each layout its sizes."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from game.tickets import Grid

T = TypeVar("T")

TICKETS_ON_A_SHEET = {"strips": 12, "single": 10, "large": 3}
# More than this on one web page makes a browser's print preview crawl.
TICKETS_IN_A_PART = 600


class Printable(NamedTuple):
    grid: Grid
    serial: str
    strip: int
    name: str = ""


Sheet = list[list[Printable]]
"""The pieces that it is cut into: strips, or single tickets."""


def parts(tickets: Sequence[Printable], layout: str) -> list[list[Sheet]]:
    """The sheets, in as many parts as they need."""
    if layout == "strips":
        strips = [list(strip) for _, strip in groupby(tickets, lambda ticket: ticket.strip)]
        sheets = _in_lots(strips, 2)
    else:
        sheets = _in_lots([[ticket] for ticket in tickets], TICKETS_ON_A_SHEET[layout])
    return _in_lots(sheets, TICKETS_IN_A_PART // TICKETS_ON_A_SHEET[layout])


def _in_lots(things: list[T], size: int) -> list[list[T]]:
    return [things[at : at + size] for at in range(0, len(things), size)]
