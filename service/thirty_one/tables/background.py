"""The work that every process does between requests."""

from collections.abc import Callable
from contextlib import suppress

import gevent
from gevent.pool import Pool

from thirty_one.game.refusal import Refusal
from thirty_one.settings import SetupError
from thirty_one.store import news
from thirty_one.store.dues import lease_due_games
from thirty_one.store.keys import forget_old_keys
from thirty_one.tables.house import House
from thirty_one.tables.sweep import attend
from thirty_one.telemetry.logs import log, log_failure

SWEEP_SECONDS = 0.25
ANNOUNCE_SECONDS = 0.02  # the first news goes at once; what follows within this time goes together
CATCH_UP_SECONDS = 2
FORGET_SECONDS = 60
GAMES_AT_ONCE = 16


class Background:
    def __init__(self, house: House, listen_url: str) -> None:
        self._house = house
        self._listen_url = listen_url
        self._attendants = Pool(GAMES_AT_ONCE)

    def start(self) -> None:
        for job, pause in (
            (self._sweep, 0.005),
            (self._announce, ANNOUNCE_SECONDS),
            (self._listen, 0.2),
            (self._catch_up, CATCH_UP_SECONDS),
            (self._forget, FORGET_SECONDS),
            (self._house.database.measure, 1),
        ):
            gevent.spawn(_repeat, job, pause)

    def _sweep(self) -> None:
        house = self._house
        self._attendants.wait_available()
        house.has_work.clear()
        room = 0 if house.waiters.closed else self._attendants.free_count()  # no leases when stopping
        due = lease_due_games(house.database, room) if room else []
        for game_id in due:
            self._attendants.spawn(self._attend, game_id)
        if not due:
            house.has_work.wait(SWEEP_SECONDS)

    def _attend(self, game_id: str) -> None:
        _attempt(lambda: attend(self._house, game_id), game_id=game_id)

    def _announce(self) -> None:
        self._house.has_news.wait()
        self._house.announce()

    def _listen(self) -> None:
        news.listen(self._listen_url, self._on_listening, self._house.waiters.tell)

    def _on_listening(self) -> None:
        with suppress(Refusal):
            self._catch_up()

    def _catch_up(self) -> None:
        """Finds what no notification told of: its sender died, or the listener was away."""
        if watched := self._house.waiters.games():
            for game_id, version in news.versions_of(self._house.database, watched).items():
                self._house.waiters.tell(game_id, version)

    def _forget(self) -> None:
        while forget_old_keys(self._house.database):
            pass


def _repeat(job: Callable[[], None], pause: float) -> None:
    while True:
        gevent.sleep(pause if _attempt(job, job=job.__name__.strip("_")) else max(pause, 0.5))


def _attempt(work: Callable[[], None], **facts: str) -> bool:
    try:
        work()
    except (Refusal, SetupError) as error:
        log("warning", str(error), **facts)
    except Exception as error:
        log_failure("Background work failed.", error, **facts)
    else:
        return True
    return False
