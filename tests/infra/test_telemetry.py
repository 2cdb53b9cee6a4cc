import json
import re
from functools import partial
from random import Random

from tests.support.client import play
from tests.support.postgres import sql
from tests.support.server import Server
from tests.support.together import together
from tests.support.waiting import eventually


def test_logs_are_json_metrics_add_up_over_workers_and_neither_holds_a_secret(database):
    headers = {
        "X-API-Key": "api-key-text",
        "Idempotency-Key": "idempotency-key-text",
        "X-Request-Id": "my-request",
    }
    with Server(database, workers=2, api_keys="api-key-text") as server:
        body = {"opponents": ["human", "basic"], "deal": {"seed": "seed-text"}, "rules": {"points_to_win": 4}}
        created = server.post("/v1/games", body, headers)
        host = server.seated(created.ok)
        server.get(f"/v1/invites/{host.invite}")
        guest = server.join(host.invite)
        server.get(f"/v1/games/{host.token}?token={host.token}")
        server.get(f"/{host.invite}", {"X-Request-Id": '"\x1b[2J' * 3})
        server.ask(host.invite, f"/{host.token}")
        server.get("/", {f"Authorization Bearer {host.token}": "a header that HTTP forbids"})
        host.move("discard", card="QH")
        moves = len(list(play([host, guest], Random(0))))
        seed = host.get("/record").ok["seed"]
        together([partial(server.get, "/v1/variants")] * 40)
        scat = {"variant": "scat", "opponents": ["human"]}
        unstarted = server.seated(server.post("/v1/games", scat, {"X-API-Key": "api-key-text"}).ok)
        together([partial(unstarted.post, "/leave")] * 4)

        for worker in server.workers():  # what a dead worker counted stays in the sum
            worker.kill()
        assert (
            server.metric('thirty_one_requests_total{method="GET",route="/v1/variants",status="200"}') == 40
        )
        assert (
            server.metric('thirty_one_request_seconds_count{method="POST",route="/v1/games/{id}/moves"}')
            == moves + 1
        )
        assert server.metric('thirty_one_moves_total{by="person"}') == moves
        assert server.metric('thirty_one_moves_total{by="bot"}') > 0
        series = server.get("/metrics").text
        assert 'thirty_one_games_started_total{variant="scat"} 0.0' in series
        assert sorted(re.findall(r"^thirty_one_games_(.*) ([1-9].*)", series, re.MULTILINE)) == [
            ('ended_total{reason="deserted",variant="scat"}', "1.0"),
            ('ended_total{reason="won",variant="classic"}', "1.0"),
            ('started_total{variant="classic"}', "1.0"),
        ]
        eventually(lambda: server.metric("thirty_one_pool_connections") >= 2)

        # Postgres's own words for this failure quote the row, with its seed and cards.
        sql(database, "ALTER TABLE events ADD CHECK (version > 1) NOT VALID")
        failed = server.post("/v1/games", body | {"opponents": ["basic"]}, {"X-API-Key": "api-key-text"})
        assert failed.problem == (500, "internal_error")
        assert server.metric("thirty_one_games_started_total") == 1  # the failed game would have started
        told = server.log + server.get("/metrics").text + failed.text
        lines = [json.loads(line) for line in server.log.splitlines()]

    for secret in (host.token, guest.token, host.invite, seed, "key-text", "seed-text", "\x1b", "u001b"):
        assert secret not in told
    assert not re.search(r"""['" ](10|[2-9AKQJ])[SHDC]\b""", told)
    assert created.headers["X-Request-Id"] == lines[0].get("request_id") == "my-request", lines[0]
    assert [line["level"] for line in lines if line.get("request_id") == failed.json["request_id"]] == [
        "error",
        "warning",
    ]
    for name in ("clashes_total", "waiters", "pool_queue", "clock_lag_seconds_count"):
        assert f"\nthirty_one_{name} " in told
