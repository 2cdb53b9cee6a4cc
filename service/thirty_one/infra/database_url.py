"""Reading a database URL as other tools write it. No message quotes the URL, since it holds a password."""

import re
from urllib.parse import parse_qs

from marshmallow import ValidationError

# Prisma and JDBC put these in their URLs, and libpq refuses them.
_FOREIGN_PARAMETERS = {
    "schema": "the server uses the role's search_path",
    "currentSchema": "the server uses the role's search_path",
    "pgbouncer": "the server notices PgBouncer by itself",
    "connection_limit": "THIRTY_ONE_POOL_SIZE sets that",
    "pool_timeout": "the server has its own time limits",
}


def read_database_url(text: str) -> str:
    """SQLAlchemy's `postgresql+psycopg://` is read as `postgresql://`."""
    scheme = re.match(r"postgres(ql)?(\+\w+)?://", text)
    if not scheme:
        if re.match(r"\w+\s*=", text):  # libpq's other form: host=… dbname=…
            return text
        raise ValidationError("must look like postgresql://user:password@host/database")
    rest = text[scheme.end() :]
    if _has_a_raw_separator_in_its_password(rest):
        raise ValidationError("seems to have a / or @ in its password. Percent-encode those, as %2F and %40")
    for name in parse_qs(rest.rpartition("?")[2], keep_blank_values=True):
        if name in _FOREIGN_PARAMETERS:
            raise ValidationError(
                f"has the parameter `{name}`, which Postgres does not know. "
                f"Remove it: {_FOREIGN_PARAMETERS[name]}"
            )
    return f"postgresql://{rest}" if scheme[2] else text


def _has_a_raw_separator_in_its_password(rest: str) -> bool:
    """libpq would take part of such a password for the host or the port, and print it in its errors."""
    authority, _, after = rest.partition("/")
    hosts = authority.split("@", 1)[-1].partition("?")[0]
    if "@" in hosts:
        return True
    has_a_bad_port = any(re.search(r":[^\]]*[^\]\d][^\]]*$|:$", host) for host in hosts.split(","))
    # A database's own name may have an @, but what follows that does not look like a host.
    path_has_a_host = re.search(r"@.*[/:.]", after.partition("?")[0])
    return ":" in authority and "@" in after and bool(has_a_bad_port or path_has_a_host)
