"""What all requests and background jobs of one process share. bootstrap.py makes it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from thirty_one.infra.database import Database
from thirty_one.infra.pubsub import PubSub
from thirty_one.infra.rate_limits import RateLimiter
from thirty_one.infra.settings import Settings
from thirty_one.infra.waiters import Waiters

if TYPE_CHECKING:
    from thirty_one.infra.feature import Feature
    from thirty_one.infra.tables import Table

T = TypeVar("T")


@dataclass(frozen=True)
class Runtime:
    """Nothing in it is needed to go on with a game in another process."""

    settings: Settings
    database: Database
    pubsub: PubSub
    waiters: Waiters
    rate_limiter: RateLimiter
    features: tuple["Feature", ...]
    _hooks: dict[type, list[Any]] = field(default_factory=dict)
    _singletons: dict[type, Any] = field(default_factory=dict)

    @property
    def is_stopping(self) -> bool:
        """Whether this worker has been told to stop. Ending its waits is the first thing that it does."""
        return self.waiters.closed

    @property
    def tables(self) -> list["Table"]:
        return [table for feature in self.features for table in feature.tables]

    @property
    def consumers(self) -> list["Feature"]:
        """The features whose messages this server handles."""
        return [each for each in self.features if each.consumers and each.consumes_if(self.settings)]

    def hooks(self, kind: type[T]) -> list[T]:
        """The features' instances of a class by which one feature lets others have a say in its work."""
        if kind not in self._hooks:
            self._hooks[kind] = [
                hook for each in self.features for hook in each.hooks if isinstance(hook, kind)
            ]
        return self._hooks[kind]

    def singleton(self, kind: type[T]) -> T:
        """This process's one instance of a feature's own class, made on first use."""
        if kind not in self._singletons:
            self._singletons[kind] = kind()
        instance: T = self._singletons[kind]
        return instance
