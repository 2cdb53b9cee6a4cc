"""gunicorn's gevent worker, made to stop promptly and to refuse in problem documents."""

import gc
from typing import Any

import gevent
from gunicorn.http.parser import RequestParser
from gunicorn.workers.ggevent import GeventWorker

from thirty_one.server.client_socket import ClientSocket
from thirty_one.server.gunicorn_http import LenientRequest, drain_and_close, refuse
from thirty_one.server.master import Master

_IDLE_GRACE_SECONDS = 0.5  # for a request that is on its way over an idle connection


class _KeepAliveTimeout(gevent.Timeout):
    """Wraps the wait for a connection's next request, and keeps track of the connections that wait."""

    waiting: set["gevent.Greenlet[..., Any]"] = set()  # noqa: RUF012

    def __enter__(self) -> "_KeepAliveTimeout":
        self.waiting.add(gevent.getcurrent())  # type: ignore[arg-type]
        return super().__enter__()

    def __exit__(self, *error: Any) -> Any:
        self.waiting.discard(gevent.getcurrent())
        return super().__exit__(*error)


class Worker(GeventWorker):
    app: Master

    def run(self) -> None:
        RequestParser.mesg_class = LenientRequest
        gc.freeze()  # what was imported stays for good, so no collection need look at it again
        gc.set_threshold(20_000)  # at the default of 700, it would run every few requests
        gevent.spawn(self._close_connections_when_stopping)
        super().run()

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        super().handle(listener, ClientSocket.take_over(client), addr)

    def timeout_ctx(self) -> Any:
        return _KeepAliveTimeout(self.cfg.keepalive, False)  # type: ignore[arg-type]

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> Any:
        try:
            return super().handle_request(listener_name, req, sock, addr)
        except StopIteration:  # it has answered, and will close the connection
            if req.has_much_unread():
                drain_and_close(sock)
            raise

    def handle_error(self, req: Any, client: Any, addr: Any, exc: BaseException) -> None:
        if isinstance(exc, Exception):  # else the worker is stopping
            refuse(client, exc, self.app.settings.cors_origins)

    def _close_connections_when_stopping(self) -> None:
        """Streams and idle connections would hold a SIGTERM for the whole graceful time-out."""
        while self.alive:
            gevent.sleep(0.1)
        self.app.on_stop()
        while True:
            gevent.sleep(_IDLE_GRACE_SECONDS)
            gevent.killall(list(_KeepAliveTimeout.waiting), block=False)
