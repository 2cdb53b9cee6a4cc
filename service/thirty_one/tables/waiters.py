"""The long polls and streams of this process. They hold no database connection."""

import time

from gevent.event import Event

from thirty_one.game.refusal import Refusal
from thirty_one.telemetry import metrics


class Waiter:
    """Hears of a game's versions from its making, so read the game after that and nothing is missed."""

    def __init__(self, waiters: "Waiters", game_id: str) -> None:
        self.game_id = game_id
        self.dismissed = waiters.closed
        self._waiters = waiters
        self._version = 0
        self._bell = Event()

    def take_a_place(self) -> None:
        self._waiters.admit(self)

    def wait(self, after: int, seconds: float) -> bool:
        """Whether the game went past that version in time."""
        give_up = time.monotonic() + seconds
        while self._version <= after and not self.dismissed:
            self._bell.clear()
            if not self._bell.wait(max(0, give_up - time.monotonic())):
                break
        return self._version > after and not self.dismissed

    def hear(self, version: int) -> None:
        if version > self._version:
            self._version = version
            self._bell.set()

    def dismiss(self) -> None:
        self.dismissed = True
        self._bell.set()

    def close(self) -> None:
        self._waiters.remove(self)


class Waiters:
    def __init__(self, most: int) -> None:
        self.closed = False
        self._most = most
        self._by_game: dict[str, set[Waiter]] = {}
        self._admitted: set[Waiter] = set()

    def games(self) -> list[str]:
        return list(self._by_game)

    def add(self, game_id: str) -> Waiter:
        waiter = Waiter(self, game_id)
        self._by_game.setdefault(game_id, set()).add(waiter)
        return waiter

    def admit(self, waiter: Waiter) -> None:
        if len(self._admitted) >= self._most:
            raise Refusal("overloaded", "This server has all the waiters it can hold. Try again in a moment.")
        self._admitted.add(waiter)
        metrics.WAITERS.set(len(self._admitted))

    def remove(self, waiter: Waiter) -> None:
        self._admitted.discard(waiter)
        metrics.WAITERS.set(len(self._admitted))
        others = self._by_game.get(waiter.game_id, set())
        others.discard(waiter)
        if not others:
            self._by_game.pop(waiter.game_id, None)

    def tell(self, game_id: str, version: int) -> None:
        for waiter in self._by_game.get(game_id, ()):
            waiter.hear(version)

    def close(self) -> None:
        """Sends everyone away, to resume on another replica."""
        self.closed = True
        for waiters in self._by_game.values():
            for waiter in waiters:
                waiter.dismiss()
