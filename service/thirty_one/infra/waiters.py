"""The long polls and streams of this process. They hold no database connection."""

import time
from collections.abc import Hashable

from gevent.event import Event

from thirty_one.infra.waiter_limits import Place, WaiterLimits

LONGEST_WAIT = 50  # seconds, for a long poll: under the minute at which many proxies give up
_REMEMBER_SECONDS = 10  # longer than a read of the database can take


class Waiter:
    """One client's wait for new versions of one topic. Close it when done."""

    def __init__(self, waiters: "Waiters", topic: str, owner: Hashable | None, address: str) -> None:
        self.topic = topic
        self.dismissed = waiters.closed
        self._waiters = waiters
        self._owner, self._address = owner, address
        self._place: Place | None = None
        self._version = waiters.latest(topic)  # it may have come while the caller was reading
        self._woken = Event()

    def admit(self) -> None:
        """Call this before waiting. Raises Refusal if there is no room."""
        self._place = self._place or self._waiters.limits.take(self._owner, self._address)

    def wait(self, after: int, seconds: float) -> int | None:
        """The new version, if one above `after` is announced in time. Each announcement counts once."""
        give_up = time.monotonic() + seconds
        while self._version <= after and not self.dismissed:
            self._woken.clear()
            if not self._woken.wait(max(0, give_up - time.monotonic())):
                break
        version, self._version = self._version, 0
        return version if version > after and not self.dismissed else None

    def notify(self, version: int) -> None:
        if version > self._version:
            self._version = version
            self._woken.set()

    def dismiss(self) -> None:
        self.dismissed = True
        self._woken.set()

    def close(self) -> None:
        self._waiters.remove(self)
        if self._place:
            self._waiters.limits.release(self._place)
            self._place = None


class Waiters:
    def __init__(self, limits: WaiterLimits) -> None:
        self.closed = False
        self.limits = limits
        self._by_topic: dict[str, set[Waiter]] = {}
        # The versions announced lately, in two generations. Dropping the older one keeps them few.
        self._latest: dict[str, int] = {}
        self._earlier: dict[str, int] = {}
        self._rotated_at = time.monotonic()

    def watched(self, kind: str = "") -> list[str]:
        """The ids in the topics `kind/id` that have waiters. By default, the topics that are an id alone."""
        parts = (topic.rpartition("/") for topic in self._by_topic)
        return [id for its_kind, _, id in parts if its_kind == kind]

    def has_waiters(self, topic: str) -> bool:
        return topic in self._by_topic

    def latest(self, topic: str) -> int:
        """The highest version announced in the last few seconds, or 0."""
        return self._latest.get(topic) or self._earlier.get(topic, 0)

    def add(self, topic: str, owner: Hashable | None, address: str) -> Waiter:
        """`owner` identifies a client that has authenticated, for whom a few places are reserved."""
        waiter = Waiter(self, topic, owner, address)
        self._by_topic.setdefault(topic, set()).add(waiter)
        return waiter

    def remove(self, waiter: Waiter) -> None:
        others = self._by_topic.get(waiter.topic, set())
        others.discard(waiter)
        if not others:
            self._by_topic.pop(waiter.topic, None)

    def notify(self, topic: str, version: int) -> None:
        if (now := time.monotonic()) - self._rotated_at > _REMEMBER_SECONDS:
            self._earlier, self._latest, self._rotated_at = self._latest, {}, now
        if version > self.latest(topic):
            self._latest[topic] = version
        for waiter in self._by_topic.get(topic, ()):
            waiter.notify(version)

    def close(self) -> None:
        """Ends every wait, so that the clients go on with another replica."""
        self.closed = True
        for waiters in self._by_topic.values():
            for waiter in waiters:
                waiter.dismiss()
