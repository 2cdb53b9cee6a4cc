"""A client's connection."""

import errno
import socket
import struct
from typing import Any

import gevent.socket

SEND_SECONDS = 15


class ClientSocket(gevent.socket.socket):
    request_is_head = False  # kept here because gunicorn has no request to show when it could not parse one

    @classmethod
    def take_over(cls, accepted: socket.socket) -> "ClientSocket":
        client = cls(accepted.family, accepted.type, fileno=accepted.detach())
        # A connection inherits this from the listener, but not if it came before gunicorn had set it there.
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return client

    def sendall(self, data: Any, flags: int = 0) -> None:
        """Drops a client that takes nothing for a while. A slow one may take as long as it needs."""
        rest = memoryview(data)
        while rest:
            try:
                sent = self.send(rest, flags, timeout=0.0)  # type: ignore[call-arg]
                rest = rest[sent:]
            except BlockingIOError:
                self._wait_until_writable()

    def _wait_until_writable(self) -> None:
        try:
            gevent.socket.wait_write(self.fileno(), SEND_SECONDS)
        except TimeoutError:
            # Closing will then reset the connection, so that the kernel drops what it still holds for it.
            self.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            raise ConnectionResetError(errno.ECONNRESET, "The client has stopped reading.") from None
