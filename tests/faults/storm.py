"""The faults, and one run of the test."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

from tests.faults.audit import audit
from tests.faults.players import Resender, play_to_the_end, sit_down
from tests.support.replicated import Replicated
from tests.support.server import COMMAND, Server
from tests.support.waiting import eventually

TABLES = 12


def kill_a_worker(database, server):
    eventually(server.workers)[0].kill()


def kill_a_server(database, server):
    server.kill()
    server.start()


def crash_postgres(database, server):
    database.primary.crash()
    database.primary.start()


def restart_postgres(database, server):
    database.primary.stop()
    database.primary.start()


def freeze_postgres(database, server):
    database.primary.freeze()
    time.sleep(3)  # past the servers' deadline, so that writes which they gave up on commit afterwards
    database.primary.thaw()


def fail_over(database, server):
    database.fail_over()


def lose_the_standby_then_fail_over(database, server):
    """The primary then has commits that the standby never got. None of them may have been answered."""
    database.standby.crash()
    time.sleep(4)  # the servers cancel the commits that wait for it, and the players resend their moves
    database.primary.crash()
    database.standby.start()
    database.fail_over()


FAULTS = (
    kill_a_worker,
    kill_a_server,
    crash_postgres,
    restart_postgres,
    freeze_postgres,
    fail_over,
    lose_the_standby_then_fail_over,
)


def storm(faults, seed, command=COMMAND, postgres_settings=(), moves_between=150):
    """Plays through these faults, in a shuffled order, and returns the counts. Raises Wrong."""
    chance, calm, games, counts = Random(seed), Event(), [], Counter()

    def keep_playing(client):
        try:
            while not calm.is_set():
                games.append(played := sit_down(client))
                play_to_the_end(played, client)
        finally:
            calm.set()

    def moves():
        return sum(client.counts["moves answered"] for client in clients)

    with (
        Replicated(*postgres_settings) as database,
        Server(database.url, workers=2, command=(*command, "serve")) as first,
        Server(database.url, "--no-migrate", workers=2, command=(*command, "serve")) as second,
    ):
        clients = [Resender([first, second], Random(chance.random())) for _ in range(TABLES)]
        with ThreadPoolExecutor(TABLES) as threads:
            tables = [threads.submit(keep_playing, client) for client in clients]
            try:
                for fault in chance.sample(faults, len(faults)):
                    goal = (
                        moves() + moves_between + chance.randrange(100)
                    )  # so that each fault hits busy play
                    eventually(lambda goal=goal: calm.is_set() or moves() >= goal, 120)
                    if calm.is_set():
                        break
                    fault(database, chance.choice((first, second)))
                    counts[fault.__name__.replace("_", " ")] += 1
            finally:
                calm.set()
        for table in tables:
            table.result()
        audit(database.primary.url(), games)
    counts.update({"games verified": len(games)})
    return sum((client.counts for client in clients), counts)
