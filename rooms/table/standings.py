"""What a viewer is told of a party: its occasion, its rounds and who leads."""

from collections.abc import Callable
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from rooms.table.party import as_number
from rooms.table.rounds import planned_start
from rooms.table.state import Table


def of_party(table: Table, translate: Callable[[str], str], now: float) -> dict[str, Any]:
    tally, starts_at = table.tally, planned_start(table, now)
    return {
        "party": {"id": tally.id, **asdict(table.party)} if table.party else None,
        "round": table.round,
        "rounds": table.round_count,
        "round_titles": [each.title for each in table.rounds],
        "next_prizes": _next_prizes(table, translate),
        "standings": tally.standings,
        "team_standings": of_teams(table),
        "champions": tally.champions,
        "party_over": tally.is_over,
        "starts_in_s": None if starts_at is None else round(max(0, starts_at - now), 2),
        "on_hold": table.is_on_hold,
        "invited": len(table.guests),
        "awaited": table.awaited,
        "past_parties": table.past_parties,
    }


def of_teams(table: Table) -> list[dict[str, Any]]:
    """Best first. A team's size counts those who have left, as their points still do."""
    tally, teams = table.tally, table.party.teams if table.party else ()
    points = {team: tally.team_points.get(team, Fraction()) for team in teams}
    return [
        {
            "team": team,
            "points": as_number(points[team]),
            "players": table.team_sizes.get(team, 0) + tally.team_leavers[team],
        }
        for team in sorted(teams, key=lambda team: -points[team])
    ]


def _next_prizes(table: Table, translate: Callable[[str], str]) -> list[dict[str, Any]]:
    if table.phase != "ended" or not table.rounds or table.tally.is_over:
        return []
    rules = table.rules_of(table.round)
    return [
        {"name": rules.name_of(key, translate), "gift": rules.gifts.get(key)}
        for key in rules.prizes
    ]
