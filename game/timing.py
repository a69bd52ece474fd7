"""The rules of the clock: holds, the lag allowance, and being overdue."""

HOLD_S = 2.0
MOST_HELD_S = 5.0
OVERDUE_S = 2.0
ANY_SHOUTS_S = 20.0

UNMEASURED_ROUND_TRIP_S = 0.3
ALLOWANCE_MARGIN_S = 0.15
LONGEST_ALLOWANCE_S = 1.0


def allowance_s(round_trip_s: float | None) -> float:
    """How long after a call is sent a claim on the number before it still counts."""
    trip_s = UNMEASURED_ROUND_TRIP_S if round_trip_s is None else round_trip_s
    return min(trip_s + ALLOWANCE_MARGIN_S, LONGEST_ALLOWANCE_S)
