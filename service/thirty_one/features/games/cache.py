"""The games that this process has seen lately. It saves a move its read, and a crowd of waiters theirs.

An entry may be out of date, since other processes write too. That is safe for a write, which applies only if
the stored state and revision are still the cached ones, and for a waiter, who is told of every later version.
"""

import time
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import NamedTuple

from gevent.event import AsyncResult

from thirty_one.engine.events import Entry
from thirty_one.engine.state import SeatTenure
from thirty_one.features.games.callers import CallerAccount
from thirty_one.features.games.storage.states import LoadedGame

MOST_GAMES = 2000
_RECENT_ENTRIES = 16
_MOST_HOLDERS = 64  # a provider's tokens are replaced again and again


class KnownHolder(NamedTuple):
    tenure: SeatTenure
    account: CallerAccount | None
    has_account_token: bool


@dataclass(slots=True)
class CachedGame:
    loaded: LoadedGame
    recent: list[Entry] = field(default_factory=list)  # the last entries of its log, with no gaps
    holders: dict[bytes, KnownHolder] = field(default_factory=dict)  # by the token's hash
    confirmed_at: float = field(default_factory=time.monotonic)  # when the database last held this state

    def add_holder(self, token_hash: bytes, holder: KnownHolder) -> None:
        self.holders[token_hash] = holder
        if len(self.holders) > _MOST_HOLDERS:
            del self.holders[next(iter(self.holders))]

    def entries_after(self, version: int) -> list[Entry] | None:
        """None if it does not have them all."""
        wanted = self.loaded.game.version - version
        return self.recent[len(self.recent) - wanted :] if 0 <= wanted <= len(self.recent) else None


class GameCache:
    def __init__(self) -> None:
        self._games: OrderedDict[str, CachedGame] = OrderedDict()  # least recently stored first
        self.reads_under_way: dict[str, AsyncResult[None]] = {}

    def get(self, game_id: str) -> CachedGame | None:
        return self._games.get(game_id)

    def store_read(self, loaded: LoadedGame, began: float, entries: list[Entry] | None = None) -> CachedGame:
        """`began` is when the read began. A slow read must not replace what this process wrote meanwhile."""
        old, new = self.get(loaded.game.id), CachedGame(loaded, entries or [])
        if old and old.confirmed_at > began and _is_later(old.loaded, loaded):
            return new
        if old and old.loaded.revision == loaded.revision:
            new.holders = old.holders
            if old.loaded.stored == loaded.stored and len(old.recent) > len(new.recent):
                new.recent = old.recent
        self._store(new)
        return new

    def store_write(self, stored_before: bytes | None, loaded: LoadedGame, entries: list[Entry]) -> None:
        """`entries` are the new ones that waiters may want."""
        old, new = self.get(loaded.game.id), CachedGame(loaded, entries)
        if old and old.loaded.revision == loaded.revision:
            new.holders = old.holders
            if entries and old.loaded.stored == stored_before:
                new.recent = (old.recent + entries)[-max(_RECENT_ENTRIES, len(entries)) :]
        self._store(new)

    def trim(self) -> None:
        """Drops the entries that were kept only for the waiters who were just being woken."""
        for cached in self._games.values():
            if len(cached.recent) > _RECENT_ENTRIES and time.monotonic() - cached.confirmed_at > 1:
                cached.recent = cached.recent[-_RECENT_ENTRIES:]

    def forget(self, game_id: str) -> None:
        self._games.pop(game_id, None)

    def _store(self, cached: CachedGame) -> None:
        self._games[cached.loaded.game.id] = cached
        self._games.move_to_end(cached.loaded.game.id)
        if len(self._games) > MOST_GAMES:
            self._games.popitem(last=False)


def _is_later(one: LoadedGame, other: LoadedGame) -> bool:
    return (one.game.version, one.revision) > (other.game.version, other.revision)
