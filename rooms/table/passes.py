"""The guest list: passes, and the teams that people play for."""

from dataclasses import replace
from random import Random

from game.typed import normalized
from game.words import Refused, text
from rooms.table import commands, seating
from rooms.table.arranging import party_id
from rooms.table.commands import Decision
from rooms.table.events import Event, Invited, Planned, Seat, Seated, Uninvited
from rooms.table.names import LONGEST_NAME, clean_name, clean_words, likeness, told_apart
from rooms.table.party import Guest, Party
from rooms.table.planning import read_teams
from rooms.table.state import MOST_PLAYERS, Table

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
LENGTH = 8


def invite(table: Table, command: commands.Invite, entropy: bytes) -> Decision:
    """A team that the party lacks is added to it."""
    if table.is_caller_only:
        raise Refused("not_allowed", text("This table has no tickets of its own."))
    if len(command.guests) > MOST_PLAYERS:
        raise _too_many()
    party = table.party or Party()
    teams = {likeness(team): team for team in party.teams}
    listed = []
    for each in command.guests:
        team = clean_words(each.team or "", LONGEST_NAME, "team")
        listed.append((clean_name(each.name), team and teams.setdefault(likeness(team), team)))
    if command.invited not in (None, len(table.guests)):
        return _repeated(table, command.invited or 0, [name for name, _ in listed])
    if table.players + table.awaited + len(listed) > MOST_PLAYERS:
        raise _too_many()

    random = Random(seating.derive(entropy, "passes"))
    guests: dict[str, Guest] = {}
    while len(guests) < len(listed):
        code = "".join(random.choices(LETTERS, k=LENGTH))
        if code not in table.guests and code not in guests:
            guests[code] = Guest(code, *listed[len(guests)])
    party = replace(party, teams=read_teams([*teams.values()]))
    planned = [] if party == table.party else [Planned(party, table.rounds, party_id(entropy))]
    happened: list[Event] = [*planned, Invited(tuple(guests.values()))] if guests else []
    return Decision(happened, {"passes": list(guests)})


def uninvite(table: Table, typed: str, device: str | None) -> list[Event]:
    guest = table.guests.get(read_pass(typed))
    if guest and guest.seat in table.staff and table.host not in table.seats_of(device):
        raise Refused("not_host", text("Only the host can do that."))
    if guest and guest.code in table.arrived:
        return seating.remove(table, table.seats[guest.seat or 0])
    return [Uninvited(guest.code)] if guest else []


def read_pass(typed: str) -> str:
    """In any case or spacing, or at the end of its link."""
    last = normalized(typed[:300]).upper().rstrip("/ ").rpartition("/")[2]
    return "".join(filter(str.isalnum, last))


def guest_of(table: Table, typed: str) -> Guest:
    if guest := table.guests.get(read_pass(typed)):
        return guest
    raise Refused("no_pass", text("That pass is not on the guest list. Check it, or ask the host."))


def admit(table: Table, typed: str, device: str, entropy: bytes) -> Decision:
    """Seat a guest, lock or no lock. If they have a seat already, it comes to this device."""
    guest = guest_of(table, typed)
    seat = table.seats.get(guest.seat or 0)
    if seat and seat.device == device and not seat.left:
        return Decision((), {"seat": seat.id})
    if seat and seat.paper and table.running and table.running.hand(seat.id):
        message = text("You are playing this round on paper. Your pass will work once it ends.")
        raise Refused("on_paper", message)
    if seat and not seat.left:
        moved = replace(seat, device=device, paper=None, cohost=False, link=None, link_until=0)
        return Decision([Seated(moved)], {"seat": seat.id})
    name, is_auto = told_apart(guest.name, table.names), table.rules.marking == "auto"
    seat = Seat(
        guest.seat or table.last_seat + 1, name, device, is_auto, team=guest.team, guest=guest.code
    )
    return Decision(seating.sit_down(table, seat, entropy), {"seat": seat.id})


def set_team(table: Table, command: commands.Team, device: str | None) -> list[Event]:
    """The staff may at any time; a player for themselves, until they have been dealt a ticket."""
    seat = seating.person(table, command.seat)
    if not table.is_staff(device):
        if seat.id not in table.seats_of(device):
            raise Refused("not_yours", text("That is not your seat."))
        if seat.id in table.tally.entrants or (table.game and seat.id in table.game.hands):
            message = text("Teams are fixed once tickets are dealt. The host can change yours.")
            raise Refused("not_allowed", message)
    team = seating.team_called(table, command.team)
    return [] if team == seat.team else [Seated(replace(seat, team=team))]


def _repeated(table: Table, invited: int, names: list[str]) -> Decision:
    since = list(table.guests.values())[invited : invited + len(names)] if invited >= 0 else []
    # A guest who has come may have been given a number after their name.
    if len(since) == len(names) and all(map(str.startswith, (each.name for each in since), names)):
        return Decision((), {"passes": [guest.code for guest in since]})
    raise Refused("stale_list", text("The guest list has changed meanwhile. Please try again."))


def _too_many() -> Refused:
    return Refused("full", text("A party can have %(most)s players at most."), most=MOST_PLAYERS)
