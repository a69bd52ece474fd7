"""A finished game, as it is stored and as anyone with its id may read it."""

from dataclasses import asdict

from game.claims import winning_numbers
from game.draw import fingerprint
from game.scoring import scores
from game.state import Game
from rooms.table.messages import Message, holder, outcome, serial_of
from rooms.table.state import Table


def summary(table: Table, game: Game) -> Message:
    scored = scores(game)
    return {
        "game": game.id,
        "hall": table.is_crowd,
        "rules": asdict(game.rules),
        "called": list(game.called),
        "seats": [
            {
                "seat": seat.id,
                "name": seat.name,
                "computer": seat.computer,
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
        "secret": game.secret,
        "fingerprint": fingerprint(game.secret),
        **outcome(table, game),
    }


def _prize(table: Table, game: Game, key: str) -> Message:
    return {
        "key": key,
        "name": game.rules.prize(key).name,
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
