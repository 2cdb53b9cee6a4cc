"""The faults, and one run of the test."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

from tests.faults.audit import audit
from tests.faults.players import Resender, play_to_the_end, sit_down
from tests.support.postgres import Postgres
from tests.support.server import COMMAND, Server
from tests.support.waiting import eventually

TABLES = 12


def kill_a_worker(postgres, server):
    eventually(server.workers)[0].kill()


def kill_a_server(postgres, server):
    server.kill()
    server.start()


def crash_postgres(postgres, server):
    postgres.crash()
    postgres.start()


def restart_postgres(postgres, server):
    postgres.stop()
    postgres.start()


def freeze_postgres(postgres, server):
    postgres.freeze()
    time.sleep(3)  # past the servers' deadline, so that writes which they gave up on commit afterwards
    postgres.thaw()


FAULTS = (kill_a_worker, kill_a_server, crash_postgres, restart_postgres, freeze_postgres)


def storm(faults, seed, command=COMMAND, postgres_settings=()):
    """Plays through these faults, in a shuffled order, and returns the counts. Raises Wrong."""
    chance, calm, sittings, counts = Random(seed), Event(), [], Counter()

    def keep_playing(client):
        try:
            while not calm.is_set():
                sittings.append(sitting := sit_down(client))
                play_to_the_end(sitting, client)
        finally:
            calm.set()

    def moves():
        return sum(len(sitting.answered) for sitting in sittings)

    with (
        Postgres(*postgres_settings) as postgres,
        Server(postgres.url(), workers=2, command=(*command, "serve")) as first,
        Server(postgres.url(), "--no-migrate", workers=2, command=(*command, "serve")) as second,
    ):
        clients = [Resender([first, second], Random(chance.random())) for _ in range(TABLES)]
        with ThreadPoolExecutor(TABLES) as threads:
            tables = [threads.submit(keep_playing, client) for client in clients]
            try:
                for fault in chance.sample(faults, len(faults)):
                    goal = moves() + chance.randint(100, 300)  # so that each fault hits play in full swing
                    eventually(lambda goal=goal: calm.is_set() or moves() >= goal, 120)
                    if calm.is_set():
                        break
                    fault(postgres, chance.choice((first, second)))
                    counts[fault.__name__.replace("_", " ")] += 1
            finally:
                calm.set()
        for table in tables:
            table.result()
        audit(postgres.url(), sittings)
    counts.update({"games verified": len(sittings), "moves answered": moves()})
    return sum((client.counts for client in clients), counts)
