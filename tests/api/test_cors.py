from tests.support.server import Server

PREFLIGHT = {"Origin": "https://cards.example", "Access-Control-Request-Method": "POST"}


def test_any_origin_may_send_every_header_and_read_every_answer(server):
    headers = "authorization, content-type, idempotency-key, last-event-id, traceparent, x-api-key"
    asking = PREFLIGHT | {"Access-Control-Request-Headers": headers}
    allowed = server.ask("OPTIONS", "/v1/games/x/moves", headers=asking)
    assert (allowed.status, allowed.headers["Access-Control-Allow-Headers"]) == (200, headers)
    assert "POST" in allowed.headers["Access-Control-Allow-Methods"]
    for answer in (allowed, server.post("/v1/games"), server.post("/v1/games", b"{"), server.get("/nowhere")):
        assert answer.headers["Access-Control-Allow-Origin"] == "*"
        assert {"Date", "Retry-After"} <= set(answer.headers["Access-Control-Expose-Headers"].split(", "))


def test_a_setting_narrows_the_origins(server):
    with Server(server.database_url, cors_origins="https://Cards.example/, http://localhost:3000") as narrow:
        ours, theirs = (
            narrow.get("/v1/variants", {"Origin": f"https://{name}.example"}) for name in ("cards", "x")
        )
    assert (ours.headers["Access-Control-Allow-Origin"], ours.headers["Vary"]) == (
        "https://cards.example",
        "Origin",
    )
    assert "Access-Control-Allow-Origin" not in theirs.headers


def test_no_origin_may_read_the_metrics(server):
    for path in ("/metrics", "/metrics/", "//metrics", "/%6detrics"):
        for method in ("GET", "OPTIONS"):
            answer = server.ask(method, path, headers=PREFLIGHT)
            assert (answer.status, answer.headers["Access-Control-Allow-Origin"]) == (200, None), path


def test_with_none_no_origin_is_let_in(server):
    with Server(server.database_url, cors_origins="none") as closed:
        for headers in ({}, PREFLIGHT):
            assert "Access-Control-Allow-Origin" not in closed.get("/v1/variants", headers).headers
