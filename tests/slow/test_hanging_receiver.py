"""No move waits for a webhook: whole games are played while every delivery slot of two servers hangs."""

import socket
from contextlib import ExitStack, suppress

import pytest

from tests.support.accounts import guest, table_of
from tests.support.client import play_out
from tests.support.patched import patched
from tests.support.postgres import sql
from tests.support.receiver import SECRET
from tests.support.server import Server
from tests.support.waiting import eventually
from thirty_one.features.webhooks.delivery import SLOTS


def play_while_every_slot_hangs(database, **broken):
    # No attempt times out, so a move that waited for one would never be answered.
    command = (*patched("features.webhooks.delivery", ATTEMPT_SECONDS="3600", **broken), "serve")
    with ExitStack() as stack:
        receiver, hanging = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=256)), []
        receiver.setblocking(False)
        settings = {"webhook_url": f"http://127.0.0.1:{receiver.getsockname()[1]}/", "webhook_secret": SECRET}
        servers = [stack.enter_context(Server(database, command=command, **settings)) for _ in range(2)]
        accounts = [guest(server) for server in servers]

        def play_a_game():
            assert play_out(table_of(*accounts, rules={"points_to_win": 5}))["status"] == "finished"

        def accept_all():
            with suppress(BlockingIOError):
                while True:
                    hanging.append(stack.enter_context(receiver.accept()[0]))
            return len(hanging)

        while sql(database, "SELECT count(*) FROM webhooks") <= [(2 * SLOTS,)]:
            play_a_game()
        eventually(lambda: accept_all() >= 2 * SLOTS)

        play_a_game()
        last_game = accounts[0].games("?status=ended")[0]["id"]
        for account in accounts:  # the outbox goes on too
            while account.notifications_until("game_ended")[-1]["game_id"] != last_game:
                pass

        assert accept_all() == 2 * SLOTS  # a slot that had come free would have connected again


def test_games_and_notifications_go_on(database):
    play_while_every_slot_hangs(database)


def test_it_fails_when_an_attempt_holds_a_database_connection(database):
    broken = (
        "lambda runtime, *rest, real=_send: runtime.database._pool.getconn(3600) and real(runtime, *rest)"
    )
    with pytest.raises(AssertionError, match="database_unavailable"):
        play_while_every_slot_hangs(database, _send=broken)
