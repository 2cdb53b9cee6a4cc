"""All that the rest of the service must know of a feature."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from thirty_one.infra.jobs import Job
from thirty_one.infra.outbox import Handler, Message
from thirty_one.infra.rate_limits import Limit
from thirty_one.infra.settings import Settings
from thirty_one.infra.tables import Table


@dataclass(frozen=True, kw_only=True)
class Feature:
    """Each package in features/ has one, as `FEATURE` in its feature.py."""

    name: str
    """Stored as its consumer's name, and its key in an export. Never change it."""
    tables: tuple[Table, ...] = ()
    """Those that it writes. They say how an account is erased from the feature, and exported."""
    jobs: tuple[Job, ...] = ()
    consumers: Mapping[type[Message], Handler] = field(default_factory=dict)
    """They share one queue, so the feature gets messages of all these classes in order."""
    consumes_if: Callable[[Settings], bool] = lambda settings: True
    """A server for which this is false leaves the feature's messages to the other servers."""
    limits: tuple[Limit, ...] = ()
    hooks: tuple[object, ...] = ()
    """Instances of other features' hook classes. Those features get them from `Runtime.hooks`."""
