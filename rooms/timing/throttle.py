"""Doing something at once, and then at most once in each interval."""

from collections.abc import Callable

from rooms.timing.clock import Clock


class Throttle:
    __slots__ = ("_action", "_clock", "_interval_s", "_is_owed", "_is_resting")

    def __init__(self, clock: Clock, interval_s: float, action: Callable[[], None]) -> None:
        self._clock = clock
        self._interval_s = interval_s
        self._action = action
        self._is_resting = self._is_owed = False

    def ask(self) -> None:
        self._is_owed = True
        if not self._is_resting:
            self._wake()

    def _wake(self) -> None:
        self._is_resting, self._is_owed = self._is_owed, False
        if self._is_resting:
            self._clock.call_later(self._interval_s, self._wake)
            self._action()
