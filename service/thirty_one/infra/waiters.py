"""The long polls and streams of this process. They hold no database connection."""

import time

from gevent.event import Event

from thirty_one.errors import Refusal
from thirty_one.infra.telemetry import metrics


class Waiter:
    """Is told of each new version of its topic from the moment that it is made."""

    def __init__(self, waiters: "Waiters", topic: str) -> None:
        self.topic = topic
        self.dismissed = waiters.closed
        self._waiters = waiters
        self._version = 0
        self._woken = Event()

    def admit(self) -> None:
        self._waiters.admit(self)

    def wait(self, after: int, seconds: float) -> bool:
        """Whether the topic went past that version in time."""
        give_up = time.monotonic() + seconds
        while self._version <= after and not self.dismissed:
            self._woken.clear()
            if not self._woken.wait(max(0, give_up - time.monotonic())):
                break
        return self._version > after and not self.dismissed

    def notify(self, version: int) -> None:
        if version > self._version:
            self._version = version
            self._woken.set()

    def dismiss(self) -> None:
        self.dismissed = True
        self._woken.set()

    def close(self) -> None:
        self._waiters.remove(self)


class Waiters:
    def __init__(self, most: int) -> None:
        self.closed = False
        self._most = most
        self._by_topic: dict[str, set[Waiter]] = {}
        self._admitted: set[Waiter] = set()

    def topics(self) -> list[str]:
        return list(self._by_topic)

    def add(self, topic: str) -> Waiter:
        waiter = Waiter(self, topic)
        self._by_topic.setdefault(topic, set()).add(waiter)
        return waiter

    def admit(self, waiter: Waiter) -> None:
        if len(self._admitted) >= self._most:
            raise Refusal("overloaded", "This server has all the waiters it can hold. Try again in a moment.")
        self._admitted.add(waiter)
        metrics.WAITERS.set(len(self._admitted))

    def remove(self, waiter: Waiter) -> None:
        self._admitted.discard(waiter)
        metrics.WAITERS.set(len(self._admitted))
        others = self._by_topic.get(waiter.topic, set())
        others.discard(waiter)
        if not others:
            self._by_topic.pop(waiter.topic, None)

    def notify(self, topic: str, version: int) -> None:
        for waiter in self._by_topic.get(topic, ()):
            waiter.notify(version)

    def close(self) -> None:
        """Ends every wait, so that the clients go on with another replica."""
        self.closed = True
        for waiters in self._by_topic.values():
            for waiter in waiters:
                waiter.dismiss()
