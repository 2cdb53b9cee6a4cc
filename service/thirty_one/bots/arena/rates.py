"""Rates with 95% intervals, from deals.

The games of one deal share their cards, and a game's rounds share its players' memory,
so the deal is the only independent unit.
"""

from collections.abc import Sequence
from math import sqrt

from thirty_one.engine.value import Value

_Z = 1.96
_STUDENT = (12.71, 4.30, 3.18, 2.78, 2.57)  # for 1 to 5 degrees of freedom


class Rate(Value, frozen=True):
    rate: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.rate:.1%} ({self.low * 100:.1f} to {self.high * 100:.1f})"


def rate_of(deals: Sequence[tuple[int, int]]) -> Rate:
    """`deals` has each deal's successes and tries.

    Wilson's interval, on as many independent tries as would vary the way these deals do.
    """
    count, tries = len(deals), sum(tried for _, tried in deals)
    rate = sum(won for won, _ in deals) / tries
    if count == 1:
        return Rate(round(rate, 4), 0.0, 1.0)
    variance = count / (count - 1) * sum((won - rate * tried) ** 2 for won, tried in deals) / tries**2
    # Deals that all went alike show no spread, and then each counts as one try.
    size = rate * (1 - rate) / variance if variance > 1e-15 else count
    pull = _student(count - 1) ** 2 / size
    middle = (rate + pull / 2) / (1 + pull)
    reach = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return Rate(round(rate, 4), round(max(middle - reach, 0.0), 4), round(min(middle + reach, 1.0), 4))


def _student(freedom: int) -> float:
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    return _Z + 2.37 / freedom + 3.2 / freedom**2  # within 0.01
