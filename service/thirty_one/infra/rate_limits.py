"""Rate limits, counted for each client in this process's memory."""

import math
import time
from enum import Enum

import limits

from thirty_one.errors import Refusal
from thirty_one.infra.settings import Settings


class Limit(Enum):
    """Each has the field of `Settings` that holds its rate, and the words for it in a 429."""

    NEW_GAMES = ("rate_games", "new games")
    WRONG_INVITES = ("rate_invite_guesses", "wrong invites")
    WRONG_API_KEYS = ("rate_invite_guesses", "wrong API keys")
    WRONG_ADMIN_KEYS = ("rate_invite_guesses", "wrong admin keys")
    WRONG_LINK_CODES = ("rate_invite_guesses", "wrong link codes")
    NEW_GUESTS = ("rate_guests", "new guests")
    NEW_LINK_CODES = ("rate_guests", "new link codes")
    HINTS = ("rate_hints", "hints")
    REVIEWS_AND_RECORDS = ("rate_reviews", "reviews and records")

    def __init__(self, setting: str, words: str) -> None:
        self.setting = setting
        self.words = words


class RateLimiter:
    def __init__(self, settings: Settings) -> None:
        self._enabled = settings.rate_limits
        self._limiter = limits.strategies.FixedWindowRateLimiter(limits.storage.MemoryStorage())
        self._rates = {limit: limits.parse(getattr(settings, limit.setting)) for limit in Limit}

    def hit(self, limit: Limit, client: str) -> None:
        """Counts one use, and refuses it if it is over the limit."""
        if self._enabled and not self._limiter.hit(self._rates[limit], limit.name, client):
            raise self._refusal(limit, client)

    def check(self, limit: Limit, client: str) -> None:
        """Refuses a client that has used the limit up, and counts nothing."""
        if self._enabled and not self._limiter.test(self._rates[limit], limit.name, client):
            raise self._refusal(limit, client)

    def _refusal(self, limit: Limit, client: str) -> Refusal:
        reset = self._limiter.get_window_stats(self._rates[limit], limit.name, client).reset_time
        seconds = max(1, math.ceil(reset - time.time()))
        detail = f"Too many {limit.words}: the limit is {self._rates[limit]}. Try again in {seconds} s."
        return Refusal("rate_limited", detail, retry_after=seconds)
