"""Adapts gunicorn's WSGI environ, so that the app needs to know nothing about gunicorn."""

from collections.abc import Iterable
from functools import partial
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from gunicorn.http.errors import ParseException

from thirty_one.api.extensions.disconnect import ON_DISCONNECT_KEY
from thirty_one.server.disconnect import watch_for_disconnect


class _Body:
    """A body whose broken chunks raise OSError, as a broken connection does."""

    def __init__(self, stream: InputStream) -> None:
        self._stream = stream

    def read(self, size: int) -> bytes:
        try:
            return self._stream.read(size)
        except ParseException as error:
            raise OSError from error


def adapt(app: WSGIApplication) -> WSGIApplication:
    def adapted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[ON_DISCONNECT_KEY] = partial(watch_for_disconnect, environ["gunicorn.socket"])
        environ["wsgi.input"] = _Body(environ["wsgi.input"])
        return app(environ, start_response)

    return adapted
