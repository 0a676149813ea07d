"""A rate limit that permits bursts: a token bucket."""

from time import perf_counter


class RateLimit:
    def __init__(self, rate: float, burst: float) -> None:
        self.rate, self._burst = rate, burst
        self._left, self._at = burst, perf_counter()

    def spend(self, amount: float) -> bool:
        """Take it if it is there."""
        enough = self._refilled() >= amount
        self._left -= amount * enough
        return enough

    def borrow(self, amount: float) -> float:
        """Take it anyway, and return the seconds until it is paid off."""
        self._left = self._refilled() - amount
        return max(0.0, -self._left / self.rate)

    def _refilled(self) -> float:
        now = perf_counter()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self.rate), now
        return self._left
