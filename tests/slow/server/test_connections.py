"""How a worker treats its clients' connections."""

import socket
from email.utils import parsedate_to_datetime

import pytest

from tests.support.history import endless, store
from tests.support.patched import patched
from tests.support.server import Server
from tests.support.waiting import eventually
from thirty_one.server.client_socket import ClientSocket


def test_a_connection_that_came_before_gunicorn_set_up_the_listener_still_gets_tcp_nodelay():
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        assert not accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        with ClientSocket.take_over(accepted) as client:
            assert client.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.parametrize("method", [b"GET", b"HEAD"])
@pytest.mark.parametrize(
    "rest", [b"x" * 5000 + b" HTTP/1.1", b" HTTP/1.1\r\nno colon"], ids=["URL", "header"]
)
def test_the_workers_own_refusals_have_a_date_and_no_body_after_head(server, method, rest):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(method + b" /" + rest + b"\r\n\r\n")
        head, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
    headers = dict(line.split(": ", 1) for line in head.decode().splitlines()[1:])
    assert parsedate_to_datetime(headers["Date"]).year >= 2026
    assert len(body) == (0 if method == b"HEAD" else int(headers["Content-Length"]))


def test_a_setting_says_how_long_an_idle_connection_is_kept(server):
    with Server(server.database_url, keep_alive_seconds="1") as hasty:
        connection = hasty.connect()
        connection.request("GET", "/healthz")
        connection.getresponse().read()
        connection.sock.settimeout(30)  # well under the default
        assert connection.sock.recv(1) == b""


def test_a_client_that_stops_reading_loses_its_place(database):
    with Server(database, command=(*patched("server.client_socket", SEND_SECONDS="1"), "serve")) as server:
        north, _ = store(database, endless(3000), server)
        with socket.socket() as connection:
            # Small buffers on both sides, so that a short game is enough to fill them.
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
            connection.connect(("127.0.0.1", server.port))
            connection.sendall(f"GET /v1/games/{north.id}/stream HTTP/1.1\r\nHost: x\r\n\r\n".encode())
            assert connection.recv(12) == b"HTTP/1.1 200"
            eventually(lambda: server.metric("thirty_one_waiters") == 0)
        assert '"error"' not in server.log


def test_a_stream_on_a_quiet_game_does_not_last_for_ever(server):
    command = patched("features.games.following", LONGEST_STREAM_SECONDS="0.5", HEARTBEAT_SECONDS="0.1")
    with Server(server.database_url, command=(*command, "serve")) as hasty:
        assert [update["game"]["status"] for update in hasty.create().stream()] == ["playing"]


def test_a_body_that_does_not_arrive_in_time_is_refused(server):
    command = (*patched("server.wsgi", BODY_SECONDS="0.2"), "serve")
    with Server(server.database_url, command=command) as hasty:
        connection = hasty.connect()
        connection.request("POST", "/v1/games", b"{", {"Content-Length": "2"})
        assert b"too slow" in connection.getresponse().read()
