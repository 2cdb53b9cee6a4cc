"""Rate limits, counted for each client in this process's memory."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import limits

from thirty_one.errors import Refusal
from thirty_one.infra.settings import Settings

ACCOUNTS_PER_ADDRESS = 5  # room for a school behind one address

_parse = cache(limits.parse)


@dataclass(frozen=True)
class Limit:
    """A feature declares its own in its `limits.py`, with a fixed rate or the name of a setting."""

    words: str  # what is counted, as a 429 says it. Limits with the same words share their counts
    rate: str = ""
    setting: str = ""

    def __post_init__(self) -> None:
        _parse(self.rate_under(Settings()))  # a mistake shows on import

    def rate_under(self, settings: Settings) -> str:
        return self.rate or getattr(settings, self.setting)


class RateLimiter:
    """A caller is counted by their account, or else by their address. All the accounts at one address are
    also counted together, since anyone can make more of them."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._limiter = limits.strategies.FixedWindowRateLimiter(limits.storage.MemoryStorage())

    def hit(self, limit: Limit, address: str, account_id: str | None = None) -> None:
        """Counts one use. A use that either count refuses is added to neither."""
        self.check(limit, address, account_id)
        for rate, client, _ in self._counts(limit, address, account_id):
            self._limiter.hit(rate, limit.words, client)

    def check(self, limit: Limit, address: str, account_id: str | None = None) -> None:
        """Refuses a caller who has used the limit up, and counts nothing."""
        for rate, client, where in self._counts(limit, address, account_id):
            if not self._limiter.test(rate, limit.words, client):
                reset = self._limiter.get_window_stats(rate, limit.words, client).reset_time
                seconds = max(1, math.ceil(reset - time.time()))
                detail = f"Too many {limit.words}{where}: the limit is {rate}. Try again in {seconds} s."
                raise Refusal("rate_limited", detail, retry_after=seconds)

    def _counts(
        self, limit: Limit, address: str, account_id: str | None
    ) -> Iterator[tuple[limits.RateLimitItem, str, str]]:
        """The rate, the key and the words for each count that applies."""
        if self._settings.rate_limits:
            rate = _parse(limit.rate_under(self._settings))
            yield rate, account_id or address, ""
            shared = type(rate)(rate.amount * ACCOUNTS_PER_ADDRESS, rate.multiples)
            yield shared, f"all at {address}", " from your address"
