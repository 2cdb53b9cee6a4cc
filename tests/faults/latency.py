"""How long moves between accounts take, by the state of the webhooks' receiver, with no other fault."""

from collections import defaultdict

from tests.faults.audits.everything import audit
from tests.faults.crowd import Crowd
from tests.faults.receiver_states import answers_500, hangs, is_well, refuses_connections
from tests.faults.tables import with_accounts
from tests.support.postgres import Postgres, sql
from tests.support.receiver import Receiver
from tests.support.server import Server

TABLES = 4
_LAPS = 3  # so that a change in the machine's load falls on every state
_END_THE_BACK_OFFS = """UPDATE webhooks SET due_at = now()
                        WHERE id IN (SELECT id FROM webhooks FOR UPDATE SKIP LOCKED)"""


def move_seconds(moves):
    """By the receiver's state. In each lap, each state lasts for that many moves."""
    found = defaultdict(list)

    def collect(name):
        for number, client in enumerate(crowd.clients):
            new = client.move_seconds[collected[number] :]
            found[name] += new
            collected[number] += len(new)

    with (
        Receiver() as receiver,
        Postgres() as postgres,
        Server(url := postgres.url(), workers=2, **receiver.settings) as first,
        Server(url, workers=2, **receiver.settings) as second,
    ):
        with Crowd([first, second], [with_accounts] * TABLES, "latency") as crowd:
            crowd.play(moves)  # to warm up
            collected = [len(client.move_seconds) for client in crowd.clients]
            for _ in range(_LAPS):
                for state in (is_well, hangs, refuses_connections, answers_500):
                    with state(receiver):
                        crowd.play(moves)
                    collect(state.__name__.replace("_", " "))
                sql(url, _END_THE_BACK_OFFS)
                crowd.play(moves)
                collect("gets its backlog")
        audit(url, crowd, receiver)
    return found
