"""A finished game or party, as it is stored and as anyone with its id may read it."""

from dataclasses import asdict
from fractions import Fraction

from game.claims import winning_numbers
from game.rules import written_rules
from game.scoring import scores
from game.state import Game
from rooms.table.messages import Message, holder, outcome, proof_of, serial_of
from rooms.table.party import Party, as_number
from rooms.table.standings import of_teams
from rooms.table.state import Table


def summary(table: Table, game: Game) -> Message:
    scored = scores(game)
    return {
        "game": game.id,
        "hall": table.is_crowd,
        **_occasion(table),
        "rules": asdict(game.rules),
        "called": list(game.called),
        "seats": [
            {
                "seat": seat.id,
                "name": seat.name,
                "computer": seat.computer,
                "team": seat.team or None,
                **serial_of(table, seat),
            }
            for seat in table.seats.values()
            if game.hands.get(seat.id) or seat.id in scored
        ],
        "tickets": [
            {"ticket": ticket.id, "seat": ticket.seat, "grid": ticket.grid}
            for ticket in game.tickets.values()
        ],
        "prizes": [_prize(table, game, key) for key in game.rules.prizes],
        **proof_of(game),
        **outcome(table, game),
    }


def party_summary(table: Table) -> Message:
    """The party as it stands. Its rounds are kept apart, so that each is written once."""
    party, tally = table.party or Party(), table.tally
    return {
        "title": party.title,
        "games": list(tally.games),
        "standings": tally.standings,
        "team_standings": of_teams(table),
        "champions": tally.champions,
        "over": tally.is_over,
        "rounds": table.round_count,
        "setup": {
            "party": {**asdict(party), "starts_at": None},
            "rules": written_rules(table.usual_rules),
            "rounds": [
                {
                    "title": each.title,
                    "rules": {key: written_rules(each.rules)[key] for key in each.keys},
                }
                for each in table.rounds
            ],
        },
    }


def round_summary(table: Table, game: Game) -> Message:
    """What a party's results keep of a round, even if the round's own page is deleted."""
    points = scores(game)
    return {
        "game": game.id,
        "title": _occasion(table)["round_title"],
        "points": {str(seat): as_number(points.get(seat, Fraction())) for seat in game.hands},
        "prizes": [
            {
                "name": game.rules.name_of(key),
                "is_own": key in game.rules.titles or key in game.rules.own,
                "gift": game.rules.gifts.get(key),
                "seats": sorted(set(game.holders(key).values())),
            }
            for key in game.rules.prizes
        ],
    }


def _occasion(table: Table) -> Message:
    """Not the party's id, which is for those who were there."""
    if table.party is None:
        return {}
    return {
        "title": table.party.title,
        "theme": table.party.theme,
        "colour": table.party.colour,
        "round": table.round,
        "rounds": table.round_count,
        "round_title": table.rounds[table.round - 1].title if table.rounds else "",
    }


def _prize(table: Table, game: Game, key: str) -> Message:
    return {
        "key": key,
        "name": game.rules.name_of(key),
        "gift": game.rules.gifts.get(key),
        "points": game.rules.prizes[key],
        "count": game.awards[key].count if key in game.awards else None,
        "tickets": list(game.holders(key)),
        "holders": [
            {
                **holder(table, ticket, seat),
                "count": game.awards[key].count_of(ticket),
                "pattern": winning_numbers(game, game.tickets[ticket], key),
            }
            for ticket, seat in game.holders(key).items()
        ],
    }
