"""Scores, kept as exact fractions. They last one game."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from math import lcm

from game.state import Game


def scores(game: Game) -> dict[int, Fraction]:
    """Points by seat, for the seats that hold a prize."""
    # Added as whole numbers, over one denominator: a hall has thousands of shares.
    parts = lcm(*(len(award.holders) for award in game.awards.values()))
    totals: dict[int, int] = defaultdict(int)
    for prize, award in game.awards.items():
        share = game.rules.prizes[prize] * parts // len(award.holders)
        for seat in award.holders.values():
            totals[seat] += share
    exact = cache(lambda total: Fraction(total, parts))
    return {seat: exact(total) for seat, total in totals.items()}


def winners(game: Game, totals: Mapping[int, Fraction] | None = None) -> list[int]:
    """The seats with the highest score; none, which is a draw, if no prize was won."""
    whole = _as_whole_numbers(scores(game) if totals is None else totals)
    best = max(whole.values(), default=0)
    return sorted(seat for seat, points in whole.items() if points == best)


def best_first(totals: Mapping[int, Fraction]) -> list[int]:
    """The seats. Those that tie are in their own order."""
    return sorted(sorted(totals), key=_as_whole_numbers(totals).__getitem__, reverse=True)


def _as_whole_numbers(totals: Mapping[int, Fraction]) -> dict[int, int]:
    """In the same proportions. They are many times quicker to compare."""
    parts = lcm(*{points.denominator for points in totals.values()})
    return {seat: each.numerator * (parts // each.denominator) for seat, each in totals.items()}
