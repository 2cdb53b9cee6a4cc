"""What proxies say of a request, and which of them are believed."""

import logging
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request
from marshmallow import ValidationError

from thirty_one.api.extensions.context import current_runtime
from thirty_one.infra.setting_values import read_path_prefix
from thirty_one.infra.settings import Settings

logger = logging.getLogger(__name__)

Address = IPv4Address | IPv6Address


def client_address() -> str:
    """The nearest hop that is not one of our proxies. A client can forge whatever comes before that."""
    settings, client = current_runtime().settings, _read_address(request.remote_addr or "")
    for number, hop in enumerate(reversed(request.headers.get("X-Forwarded-For", "").split(","))):
        if not (_is_trusted(client, settings, is_peer=number == 0) and (named := _read_address(hop))):
            break
        client = named
    return client.packed[:8].hex() if client else "unknown"  # in IPv6, one subscriber has a whole /64


def was_forwarded() -> bool:
    """By any proxy, trusted or not."""
    return any(
        name.startswith(("X-Forwarded-", "Forwarded", "X-Real-Ip", "Via")) for name, _ in request.headers
    )


def with_path_prefix(app: WSGIApplication, settings: Settings) -> WSGIApplication:
    """Middleware for serving under a path such as /cards. Flask then has it as `request.script_root`."""

    def prefixed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if prefix := settings.script_name:
            environ["SCRIPT_NAME"] = prefix
            # A path may come without the prefix: from a proxy that strips it, or from a probe.
            if f"{environ['PATH_INFO']}/".startswith(f"{prefix}/"):
                environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(prefix) or "/"
        elif (header := environ.get("HTTP_X_FORWARDED_PREFIX")) and _is_trusted(
            _read_address(environ["REMOTE_ADDR"]), settings, is_peer=True
        ):
            # It never changes the path: proxies pass on a client's own header, which would evade their rules.
            try:
                environ["SCRIPT_NAME"] = read_path_prefix(header.rpartition(",")[2].strip())
            except ValidationError as error:
                logger.warning("X-Forwarded-Prefix is ignored: it %s.", error)
        return app(environ, start_response)

    return prefixed


def _is_trusted(address: Address | None, settings: Settings, is_peer: bool) -> bool:
    """Unless the operator names the proxies, only the one that made the connection can be believed."""
    if settings.trusted_proxies is None:
        return is_peer and (settings.behind_proxy or str(address) in ("127.0.0.1", "::1"))
    return address is not None and any(address in network for network in settings.trusted_proxies)


def _read_address(text: str) -> Address | None:
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:  # some proxies add the port
        text = text.removeprefix("[").partition("]" if "]" in text else ":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
