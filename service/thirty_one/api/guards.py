"""Rate limits and API keys."""

import hmac
import math
import time
from ipaddress import IPv4Address, IPv6Address, ip_address
from wsgiref.types import WSGIEnvironment

import limits

from thirty_one.game.refusal import Refusal
from thirty_one.settings import Settings


class Guards:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._limiter = limits.strategies.FixedWindowRateLimiter(limits.storage.MemoryStorage())
        self._rates = {
            "new games": limits.parse(settings.rate_games),
            "wrong invites": limits.parse(settings.rate_invite_guesses),
            "wrong API keys": limits.parse(settings.rate_invite_guesses),
            "hints": limits.parse(settings.rate_hints),
            "reviews and records": limits.parse(settings.rate_reviews),
        }

    def spend(self, what: str, environ: WSGIEnvironment) -> None:
        if self._settings.rate_limits and not self._limiter.hit(
            self._rates[what], what, self._client(environ)
        ):
            raise self._limited(what, environ)

    def check(self, what: str, environ: WSGIEnvironment) -> None:
        """Refuses a client that has nothing left to spend."""
        if self._settings.rate_limits and not self._limiter.test(
            self._rates[what], what, self._client(environ)
        ):
            raise self._limited(what, environ)

    def check_api_key(self, environ: WSGIEnvironment) -> None:
        given = environ.get("HTTP_X_API_KEY", "").encode("latin-1")
        keys = self._settings.api_keys
        if not keys:
            return
        self.check("wrong API keys", environ)
        if not any(hmac.compare_digest(given, key.encode()) for key in keys):
            self.spend("wrong API keys", environ)
            raise Refusal(
                "bad_api_key", "This server creates games only with one of its keys in `X-API-Key`."
            )

    def _limited(self, what: str, environ: WSGIEnvironment) -> Refusal:
        reset = self._limiter.get_window_stats(self._rates[what], what, self._client(environ)).reset_time
        seconds = max(1, math.ceil(reset - time.time()))
        detail = f"Too many {what}: the limit is {self._rates[what]}. Try again in {seconds} s."
        return Refusal("rate_limited", detail, retry_after=seconds)

    def _client(self, environ: WSGIEnvironment) -> str:
        """The nearest hop that is not our own proxy: all that lies further left, a client can forge."""
        client = _address(environ.get("REMOTE_ADDR", ""))
        for hop in reversed(environ.get("HTTP_X_FORWARDED_FOR", "").split(",")):
            if client is None or not any(client in network for network in self._settings.trusted_proxies):
                break
            if (named := _address(hop)) is None:
                break
            client = named
        # One subscriber has a whole /64.
        return client.packed[:8].hex() if client else "unknown"


def _address(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:  # some proxies add the port
        text = text.removeprefix("[").partition("]" if "]" in text else ":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
