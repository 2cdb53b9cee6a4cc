"""Requests to the servers that the operator has configured. No address here ever comes from a player."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import gevent
import urllib3

from thirty_one.infra.urls import is_loopback

MOST_BODY_BYTES = 2**20
_KEPT_CONNECTIONS = 32


class HttpFailure(Exception):
    """No answer came. The message has no address in it, since an address may hold a secret."""


class HttpAnswer(NamedTuple):
    status: int
    body: bytes  # cut off at MOST_BODY_BYTES


class HttpClient:
    """It follows no redirect and repeats no request. It obeys HTTP_PROXY, HTTPS_PROXY and NO_PROXY."""

    def __init__(self) -> None:
        self._pools: dict[tuple[str, str], urllib3.PoolManager] = {}

    def request(
        self,
        method: str,
        url: str,
        seconds: float,
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
    ) -> HttpAnswer:
        """`seconds` limits the whole exchange, so a server that answers a byte at a time cannot hold it."""
        headers = {"User-Agent": "thirty-one", **(headers or {})}
        try:
            with gevent.Timeout(seconds, HttpFailure(f"no answer within {seconds:g} s")):
                response = self._pool_for(url).request(
                    method, url, body, headers=headers, redirect=False, retries=False, preload_content=False
                )
                try:
                    return HttpAnswer(response.status, response.read(MOST_BODY_BYTES))
                finally:
                    response.close()  # only a connection with part of the body unread is closed by this
                    response.release_conn()
        except urllib3.exceptions.HTTPError as error:
            cause = error.__cause__ if isinstance(error.__cause__, OSError) else None
            raise HttpFailure((cause and cause.strerror) or type(error).__name__) from None

    def _pool_for(self, url: str) -> urllib3.PoolManager:
        parts = urlsplit(url)
        scheme, host = parts.scheme, parts.hostname or ""
        if (scheme, host) not in self._pools:
            proxy = None if is_loopback(host) or proxy_bypass(host) else getproxies().get(scheme)
            self._pools[scheme, host] = (
                _through(proxy) if proxy else urllib3.PoolManager(maxsize=_KEPT_CONNECTIONS)
            )
        return self._pools[scheme, host]


def _through(proxy: str) -> urllib3.ProxyManager:
    url = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
    headers = urllib3.make_headers(proxy_basic_auth=unquote(url.auth)) if url.auth else None
    return urllib3.ProxyManager(url.url, proxy_headers=headers, maxsize=_KEPT_CONNECTIONS)
