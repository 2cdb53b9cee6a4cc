"""What one process has for all its tables. None of it is needed to go on with a game elsewhere."""

from gevent.event import Event

from thirty_one.game.refusal import Refusal
from thirty_one.store import news
from thirty_one.store.append import Change, Clash, append
from thirty_one.store.database import Database
from thirty_one.store.migrate import check_migrated
from thirty_one.tables.waiters import Waiters
from thirty_one.telemetry import metrics


class House:
    def __init__(self, database: Database, max_waiters: int = 0) -> None:
        self.database = database
        self.waiters = Waiters(max_waiters)
        self._unannounced: dict[str, int] = {}
        self.has_news = Event()
        self.has_work = Event()

    def check_ready(self) -> None:
        if self.waiters.closed:
            raise Refusal("overloaded", "This server is stopping.")
        check_migrated(self.database)

    def commit(self, *changes: Change) -> bool:
        """False if another write got in first."""
        try:
            append(self.database, *changes)
        except Clash:
            metrics.CLASHES.inc()
            return False
        for change in changes:
            game = change.after
            self.waiters.tell(game.id, game.version)
            self._unannounced[game.id] = max(game.version, self._unannounced.get(game.id, 0))
            if game.bot_on_turn:
                self.has_work.set()
        self.has_news.set()
        return True

    def announce(self) -> None:
        """Tells the other processes of what was committed since the last time."""
        self.has_news.clear()
        versions, self._unannounced = self._unannounced, {}
        news.announce(self.database, versions)
