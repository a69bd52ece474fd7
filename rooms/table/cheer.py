"""Faces and reactions. Every emoji here is from 2015 or before, so that old phones draw it."""

from dataclasses import replace

from game.words import Refused, text
from rooms.table import commands, seating
from rooms.table.events import FACES, Event, Seated
from rooms.table.state import Table

EMOJI = ("👏", "🎉", "😂", "😮", "😭", "🙏")


def set_face(table: Table, command: commands.Face, device: str | None) -> list[Event]:
    seat = seating.person(table, command.seat)
    if seat.id not in table.seats_of(device):
        raise Refused("not_yours", text("That is not your seat."))
    if command.face not in FACES:
        raise Refused("bad_emoji", text("Choose one of these."))
    return [] if command.face == seat.face else [Seated(replace(seat, face=command.face))]
