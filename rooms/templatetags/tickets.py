"""`{% ticket grid id %}` draws a ticket that is looked at and not played."""

from collections.abc import Collection

from django import template
from django.utils.translation import gettext

from game.tickets import Grid, rows

PAPERS = 6

register = template.Library()


@register.inclusion_tag("parts/ticket.html", takes_context=True)
def ticket(
    context: template.Context,
    grid: Grid,
    ticket_id: int,
    owner: str = "",
    called: Collection[int] = (),
    pattern: Collection[int] = (),
    newest: int | None = None,
    missing: Collection[int] = (),
    serial: str = "",
) -> dict[str, object]:
    def classes(number: int | None) -> str:
        states = {
            "cell": True,
            "blank": number is None,
            "inked": number in called,
            "pattern": number in pattern,
            "missing": number in missing,
            "newest": number is not None and number == newest,
        }
        return " ".join(state for state, holds in states.items() if holds)

    return {
        "request": context.get("request"),
        "paper": ticket_id % PAPERS,
        "serial": serial or f"{ticket_id:03}",
        "owner": owner or gettext("Tambola"),
        "cells": [(number, classes(number)) for row in grid for number in row],
        "label": _spoken(grid, called),
    }


def _spoken(grid: Grid, called: Collection[int]) -> str:
    """The picture in words, for a screen reader."""
    top, middle, bottom = (", ".join(map(str, row)) for row in rows(grid))
    label = gettext("A ticket. Top row: %(top)s. Middle row: %(middle)s. Bottom row: %(bottom)s.")
    sentences = [label % {"top": top, "middle": middle, "bottom": bottom}]
    if inked := [str(number) for row in rows(grid) for number in row if number in called]:
        sentences.append(gettext("Marked: %(numbers)s.") % {"numbers": ", ".join(inked)})
    return " ".join(sentences)
