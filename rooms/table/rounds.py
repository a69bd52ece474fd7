"""From one game to the next: the rematch, a party's rounds, and starting by the clock."""

from dataclasses import replace
from math import ceil

from game import play
from game.events import Ended
from game.strips import TICKETS_IN_A_STRIP
from game.tickets import Columns
from game.words import Refused, text
from rooms.table import arranging, commands, seating
from rooms.table.attendance import Presence
from rooms.table.changes import fold
from rooms.table.events import Event, PartyEnded, Planned, PutOnHold
from rooms.table.party import MOST_ROUNDS, Party, Round, Tally
from rooms.table.planning import read_round, too_many_rounds
from rooms.table.state import Table

LATEST_START_S = 3600
AFTER_A_HOLD_S = 10


def again(table: Table, entropy: bytes, now: float) -> list[Event]:
    """A game that is only waiting to be ended gets its results. Any other is abandoned."""
    if not (table.game or table.tally.is_over):
        return []
    game = table.running
    ending: list[Event] = [Ended(now)] if game and play.is_over(game) else []
    after = fold(table, ending)
    if after.party and after.tally.is_over:
        party = replace(after.party, starts_at=None)
        after = replace(
            after, party=party, tally=Tally(arranging.party_id(entropy)), round_due_at=None
        )
    elif after.party and after.running:
        after = replace(after, is_on_hold=True)  # Or the abandoned round would start again at once.
    return [*ending, arranging.lobby(after)]


def start(table: Table, request: commands.Request, now: float) -> list[Event]:
    if table.game:
        return []
    opening = again(table, request.entropy, now)
    return [*opening, *seating.start(fold(table, opening), request.entropy, now, request.strips)]


def strips_to_deal(table: Table) -> tuple[Columns, int]:
    """What the next game needs for its phones."""
    rules = table.rules_of(0 if table.tally.is_over else len(table.tally.games))
    phones = table.players - len(table.handed_out)
    return rules.columns, ceil(phones / (TICKETS_IN_A_STRIP // rules.tickets))


def add_round(table: Table, command: commands.AddRound, entropy: bytes) -> list[Event]:
    """Like the last, unless it has rules of its own."""
    if command.rounds not in (None, table.round_count):
        return []
    if table.is_caller_only or (table.party is None and table.phase == "ended"):
        raise _no_party()
    if table.round_count >= MOST_ROUNDS:
        raise too_many_rounds()
    rounds = table.rounds or (Round(),)
    given = {"title": command.title, "rules": command.rules}
    added = read_round(given, table.usual_rules, table.size, len(rounds) + 1)
    if not command.rules:
        added = replace(rounds[-1], title=added.title)
    return [Planned(table.party or Party(), (*rounds, added), arranging.party_id(entropy))]


def end_party(table: Table) -> list[Event]:
    if not table.tally.games:
        raise _no_party()
    if table.running:
        raise Refused("not_lobby", text("Finish this round first, or stop it."))
    return [] if table.tally.is_over else [PartyEnded()]


def hold(table: Table, now: float, *, on: bool) -> list[Event]:
    if on == table.is_on_hold:
        return []
    due_at = _due_at(table)
    return [PutOnHold(on, None if on or due_at is None else max(due_at, now + AFTER_A_HOLD_S))]


def planned_start(table: Table, now: float) -> float | None:
    """When the next round is to start by itself, if the right people are there."""
    due_at = None if table.is_on_hold else _due_at(table)
    return due_at if due_at is not None and now <= due_at + LATEST_START_S else None


def starts_at(table: Table, presence: Presence, now: float) -> float | None:
    """As `planned_start`, going by who is connected."""
    if (due_at := planned_start(table, now)) is None:
        return None
    here = presence.here
    has_player = any(table.seats[seat].playing for each in here for seat in table.seats_of(each))
    has_staff = any(table.seats[seat].device in here for seat in table.staff)
    return due_at if (has_staff if table.handed_out else has_player) else None


def start_if_due(
    table: Table, presence: Presence, request: commands.Request, now: float
) -> list[Event]:
    due_at = starts_at(table, presence, now)
    if due_at is None or now < due_at:
        return []
    opening = again(table, request.entropy, now)
    return [*opening, *start(fold(table, opening), request, now)]


def _due_at(table: Table) -> float | None:
    party, played = table.party, len(table.tally.games)
    if not (party and party.auto_start) or table.running or table.tally.is_over:
        return None
    if table.rules_of(played).pace_s is None:
        return None
    if played:
        return table.round_due_at
    return max(party.date.timestamp(), table.round_due_at or 0) if party.date else None


def _no_party() -> Refused:
    return Refused("no_party", text("No round of a party has been played here yet."))
