"""A primary and its synchronous standby, which can change places."""

from tests.support.postgres import Postgres

_SETTINGS = ("synchronous_standby_names=*", "wal_keep_size=1GB", "wal_retrieve_retry_interval=100ms")


class Replicated:
    def __init__(self, *settings: str) -> None:
        self.primary = Postgres(*_SETTINGS, *settings)
        self.standby = Postgres(*_SETTINGS, *settings, primary=self.primary)
        # The standby comes first, so that a client which took the first host that answers would get it.
        self.url = f"postgresql://test@127.0.0.1:{self.standby.port},127.0.0.1:{self.primary.port}/postgres"

    def __enter__(self) -> "Replicated":
        return self

    def __exit__(self, *error: object) -> None:
        for each in (self.primary, self.standby):
            each.__exit__()

    def fail_over(self) -> None:
        """Kills the primary, promotes the standby, and gives that a standby of its own."""
        self.primary.crash()
        self.standby.promote()
        self.primary, self.standby = self.standby, self.primary
        self.standby.follow(self.primary)
