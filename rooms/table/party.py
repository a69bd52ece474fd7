"""What a party adds to a table: its occasion, its rounds, its guests and its running totals.

These are stored inside events, so a field is only ever added, with a default.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

from game.rules import Rules, pruned
from game.scoring import best_first

FEWEST_ROUNDS = 2
MOST_ROUNDS = 12
MOST_TEAMS = 20
BETWEEN_ROUNDS_S = 60


@dataclass(frozen=True, slots=True)
class Party:
    title: str = ""
    note: str = ""
    starts_at: str | None = None
    """ISO 8601 with an offset, as the host gave it."""
    time_zone: str = ""
    """The host's, such as "Asia/Kathmandu". Without it, previews and print name the offset."""
    auto_start: bool = False
    theme: str = "classic"
    colour: str = ""
    """The host's own, for a theme that takes one."""
    teams: tuple[str, ...] = ()
    invited_only: bool = False
    picture: str = ""

    @property
    def date(self) -> datetime | None:
        return datetime.fromisoformat(self.starts_at) if self.starts_at else None


@dataclass(frozen=True, slots=True)
class Round:
    title: str = ""
    rules: Rules = field(default_factory=Rules)
    keys: tuple[str, ...] = ()
    """Which of `rules` are the round's own. The others follow the table's."""

    def over(self, usual: Rules) -> Rules:
        return pruned(replace(usual, **{key: getattr(self.rules, key) for key in self.keys}))


@dataclass(frozen=True, slots=True)
class Guest:
    code: str
    """Their pass."""
    name: str
    team: str = ""
    seat: int | None = None
    """Theirs from when they first come, so that they keep their points on phone or paper."""


@dataclass(frozen=True, slots=True)
class Entrant:
    """A person who has held a ticket in a finished round."""

    name: str
    team: str = ""
    total: str = "0"
    """An exact fraction."""
    place_before: int | None = None
    paper: int | None = None
    has_left: bool = False


@dataclass(frozen=True)
class Tally:
    """One party's standings. It holds only totals, so that it is no larger in a later round."""

    id: str = ""
    games: tuple[str, ...] = ()
    entrants: dict[int, Entrant] = field(default_factory=dict)
    is_over: bool = False

    @cached_property
    def standings(self) -> list[dict[str, Any]]:
        """Best first. Those who tie share a place."""
        exact = cache(Fraction)
        totals = {seat: exact(entrant.total) for seat, entrant in self.entrants.items()}
        places: dict[str, int] = {}
        rows = []
        for at, seat in enumerate(best_first(totals), 1):
            entrant = self.entrants[seat]
            place = places.setdefault(entrant.total, at)
            rows.append(
                {
                    "seat": seat,
                    "name": entrant.name,
                    "team": entrant.team or None,
                    "points": as_number(totals[seat]),
                    "place": place,
                    "moved": (entrant.place_before or place) - place,
                }
            )
        return rows

    @cached_property
    def champions(self) -> list[int]:
        leaders = (row for row in self.standings if row["place"] == 1 and row["points"])
        return [row["seat"] for row in leaders] if self.is_over else []

    @cached_property
    def team_points(self) -> Mapping[str, Fraction]:
        points: dict[str, Fraction] = {}
        for entrant in self.entrants.values():
            points[entrant.team] = points.get(entrant.team, 0) + Fraction(entrant.total)
        return points

    @cached_property
    def team_leavers(self) -> Counter[str]:
        return Counter(entrant.team for entrant in self.entrants.values() if entrant.has_left)

    def after(self, game: str, played: Mapping[int, Entrant], rounds: int) -> "Tally":
        """With one more round. `played` has each of its players, with that round's points."""
        places = {row["seat"]: row["place"] for row in self.standings}
        entrants = {
            seat: replace(entrant, place_before=places[seat])
            for seat, entrant in self.entrants.items()
        }
        for seat, entrant in played.items():
            total = Fraction(entrant.total) + Fraction(entrants.get(seat, Entrant("")).total)
            entrants[seat] = replace(entrant, total=str(total), place_before=places.get(seat))
        return Tally(self.id, (*self.games, game), entrants, len(self.games) + 1 >= rounds)


def as_number(points: Fraction) -> int | float:
    return int(points) if points.denominator == 1 else float(points)
