"""The settings, read from the environment. docs/operations.md describes each."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any

PREFIX = "THIRTY_ONE_"

# Kubernetes makes such variables for every Service, and ours start with our prefix.
_SERVICE_LINK = re.compile(r"_(PORT_[0-9]|SERVICE_)")


class SetupError(Exception):
    """Something that the operator has to mend, said in one line."""


@dataclass(frozen=True)
class Settings:
    database_url: str | None = field(default=None, repr=False)
    direct_database_url: str | None = field(default=None, repr=False)
    postgres_path: str | None = None
    pool_size: int = 8
    max_waiters: int = 2500
    log_level: str = "info"
    cors_origins: tuple[str, ...] = ("*",)
    api_keys: tuple[str, ...] = field(default=(), repr=False)
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    rate_limits: bool = True
    rate_games: str = "60/minute"
    rate_invite_guesses: str = "20/minute"
    rate_hints: str = "120/minute"
    rate_reviews: str = "60/minute"


def read_settings(environ: Mapping[str, str]) -> Settings:
    found = {}
    for name, raw in environ.items():
        text = _unquoted(raw.strip())
        if name in _READERS and text:
            try:
                found[name.removeprefix(PREFIX).lower()] = _READERS[name](text)
            except ValueError as error:  # the value stays out of the message: it may be a secret
                raise SetupError(f"{name} {error}.") from None
    for name in unknown_names(environ):
        _refuse_a_misspelling(name)
    return Settings(**found)


def unknown_names(environ: Mapping[str, str]) -> list[str]:
    """Those that have our prefix and are no setting. They may be a script's own, or a later version's."""
    return [
        name
        for name, value in environ.items()
        if name.startswith(PREFIX)
        and name not in _READERS
        and not (_SERVICE_LINK.search(name) or value.startswith("tcp://"))
    ]


def _refuse_a_misspelling(name: str) -> None:
    known = [each.removeprefix(PREFIX) for each in _READERS]
    for near in get_close_matches(name.removeprefix(PREFIX), known, n=1, cutoff=0.8):
        meant = near if near in _READERS else PREFIX + near
        raise SetupError(f"{name!a} is not a setting. Did you mean {meant}?")


def _unquoted(text: str) -> str:
    """`docker run --env-file` keeps the quotes that a shell would take off."""
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text


def _items(text: str) -> list[str]:
    items = [item for item in re.split(r"[,\s]+", text) if item]
    if not items:
        raise ValueError("must list at least one item, or be left empty")
    return items


def _database_url(text: str) -> str:
    if not re.match(r"postgres(ql)?://|\w+\s*=", text):
        raise ValueError("must look like postgresql://user:password@host/database")
    return text


def _number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (re.fullmatch(r"[0-9]{1,9}", text) and least <= int(text) <= most):
            raise ValueError(f"must be a whole number from {least} to {most}")
        return int(text)

    return read


def _switch(text: str) -> bool:
    if text.lower() not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        raise ValueError("must be on or off")
    return text.lower() in ("on", "true", "yes", "1")


def _log_level(text: str) -> str:
    if text.lower() not in ("info", "warning", "error"):
        raise ValueError("must be info, warning or error")
    return text.lower()


def _origins(text: str) -> tuple[str, ...]:
    origins = tuple(origin.lower().rstrip("/") for origin in _items(text))
    if origins == ("none",):
        return ()
    if not all(re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[a-z0-9.:\[\]-]+", origin) for origin in origins):
        raise ValueError("must be *, none, or origins such as https://cards.example, between commas")
    return origins


def _api_keys(text: str) -> tuple[str, ...]:
    if not all(re.fullmatch(r"[!-~]+", key) for key in _items(text)):
        raise ValueError("must be keys of printable ASCII, between commas")
    return tuple(_items(text))


def _networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(item, strict=False) for item in _items(text))
    except ValueError:
        raise ValueError("must be addresses or networks such as 10.0.0.0/8, between commas") from None


def _rate(text: str) -> str:
    if match := re.fullmatch(r"([1-9][0-9]{0,8})\s*(?:/|per)\s*(second|minute|hour|day)", text.lower()):
        return f"{match[1]}/{match[2]}"
    raise ValueError("must be a count per second, minute, hour or day, such as 60/minute")


_READERS: dict[str, Callable[[str], Any]] = {
    "DATABASE_URL": _database_url,
    PREFIX + "DIRECT_DATABASE_URL": _database_url,
    PREFIX + "POSTGRES_PATH": str,
    PREFIX + "POOL_SIZE": _number(1, 100),
    PREFIX + "MAX_WAITERS": _number(1, 100_000),
    PREFIX + "LOG_LEVEL": _log_level,
    PREFIX + "CORS_ORIGINS": _origins,
    PREFIX + "API_KEYS": _api_keys,
    PREFIX + "TRUSTED_PROXIES": _networks,
    PREFIX + "RATE_LIMITS": _switch,
    PREFIX + "RATE_GAMES": _rate,
    PREFIX + "RATE_INVITE_GUESSES": _rate,
    PREFIX + "RATE_HINTS": _rate,
    PREFIX + "RATE_REVIEWS": _rate,
}
