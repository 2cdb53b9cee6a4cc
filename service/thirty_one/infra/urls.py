"""Checks on the addresses of other servers."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit


def is_web_address(url: str) -> bool:
    """An http or https URL with a host, and with no user name or password."""
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0 and parts.username is None
    except ValueError:
        return False
    return has_host and parts.scheme in ("http", "https") and re.fullmatch("[!-~]+", url) is not None


def is_safe_from_tampering(url: str) -> bool:
    """Whether what is fetched from it can be trusted: it is https, or it stays on this machine."""
    parts = urlsplit(url)
    return parts.scheme == "https" or is_loopback(parts.hostname or "")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
