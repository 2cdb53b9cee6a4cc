"""Adapts gunicorn's WSGI environ, so that the app needs to know nothing about gunicorn."""

from collections.abc import Iterable
from functools import partial
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import gevent
from gunicorn.http.body import Body, LengthReader
from gunicorn.http.errors import ParseException

from thirty_one.api.extensions.disconnect import ON_DISCONNECT_KEY
from thirty_one.server.disconnect import watch_for_disconnect

BODY_SECONDS = 10


class _Body:
    """Raises OSError, as a broken connection does, if its chunks are broken or it is too slow."""

    def __init__(self, body: Body) -> None:
        self._body = body

    def read(self, size: int) -> bytes:
        reader = self._body.reader
        if isinstance(reader, LengthReader) and reader.length <= reader.unreader.buf.tell():
            return self._body.read(size)  # it came with the headers, as most do, so it needs no timer
        try:
            with gevent.Timeout(BODY_SECONDS, TimeoutError):
                return self._body.read(size)
        except ParseException as error:
            raise OSError from error


def adapt(app: WSGIApplication) -> WSGIApplication:
    def adapted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[ON_DISCONNECT_KEY] = partial(watch_for_disconnect, environ["gunicorn.socket"])
        environ["wsgi.input"] = _Body(environ["wsgi.input"])
        return app(environ, start_response)

    return adapted
