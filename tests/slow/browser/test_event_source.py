"""A spectator who follows a game with the browser's own EventSource."""

from tests.slow.browser.visitor import HOST
from tests.support.postgres import Postgres
from tests.support.server import Server
from tests.support.table import STACKED
from tests.support.waiting import eventually

FOLLOW = """(path) => {
  window.versions = [];
  window.source = new EventSource(path);
  source.onmessage = (message) => versions.push(Number(message.lastEventId));
}"""


def test_its_stream_survives_a_restart_of_the_server_during_a_database_outage(chromium):
    with Postgres() as postgres, Server(postgres.url()) as first, chromium.new_context() as context:
        north, _ = first.table(deal=STACKED)
        first.stop()
        with Server(postgres.url(), "--no-migrate") as server:
            page = context.new_page()
            page.goto(f"http://{HOST}:{server.port}/healthz")
            page.evaluate(FOLLOW, f"/v1/games/{north.id}/stream")
            eventually(lambda: page.evaluate("versions") == [4])

            postgres.stop()
            server.stop()
            server.start()
            eventually(lambda: refused(server))
            postgres.start()

            eventually(lambda: north.through(server).move("draw_stock", version=4).status == 200)
            eventually(lambda: 5 in page.evaluate("versions"))


def refused(server):
    return any("/stream" in line and "database_unavailable" in line for line in server.log.splitlines())
