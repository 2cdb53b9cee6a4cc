"""What a failover could still take back is not confirmed. The fault test meets this only by chance."""

from tests.support.accounts import guest
from tests.support.postgres import Postgres, set_for_the_server, sql
from tests.support.server import Server
from tests.support.waiting import eventually


def test_a_resent_cancel_of_a_ticket_waits_for_the_standby():
    with Postgres() as postgres, Server(url := postgres.url()) as server:
        account = guest(server)
        account.ask("PUT", "/v1/me/match", {}).ok
        set_for_the_server(url, "synchronous_standby_names", "missing")
        eventually(lambda: sql(url, "SELECT FROM pg_stat_activity WHERE wait_event = 'SyncRep'"))

        def cancel():
            return account.ask("DELETE", "/v1/me/match").status

        # The server gives up on the commit, which is then visible although no standby has it.
        eventually(lambda: cancel() != 503 or not sql(url, "SELECT FROM match_tickets"))
        eventually(lambda: not sql(url, "SELECT FROM match_tickets"))
        assert cancel() == 503
        set_for_the_server(url, "synchronous_standby_names", "")
        eventually(lambda: cancel() == 204)
