"""`thirty-one serve`."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from errno import EADDRINUSE
from pathlib import Path

import click

from thirty_one.cli.database import data_dir_option, database_url
from thirty_one.errors import SetupError
from thirty_one.infra.settings import read_settings

_HANDOVER_SECONDS = 3  # the workers of a killed server hold its port for a moment


@click.command()
@click.option("--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 for all.")
@click.option("--port", type=click.IntRange(0, 65535), default=8031, help="0 takes any free port.")
@click.option("--workers", type=click.IntRange(1, 256), help="Processes.  [default: one per core, at most 4]")
@data_dir_option
@click.option("--no-migrate", is_flag=True, help="Leave the database's schema as it is.")
def serve(host: str, port: int, workers: int | None, data_dir: Path, no_migrate: bool) -> None:
    """Run the server: on DATABASE_URL, or else on a Postgres of its own."""
    settings = read_settings(os.environ)
    listener = _listen(host.strip("[]"), port)
    with database_url(settings, data_dir, share=False) as url:
        if not no_migrate:
            _migrate(url)
        scratch, master = _scratch(), os.getpid()
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = scratch  # read when prometheus_client is first imported
        from thirty_one.server.master import Master

        greeting = _greeting(listener, None if settings.database_url else data_dir, bool(settings.api_keys))
        workers = workers or min(os.cpu_count() or 1, 4)
        try:
            Master(replace(settings, database_url=url), listener, workers, scratch, greeting).run()
        finally:
            if os.getpid() == master:  # a forked worker exits through here too
                shutil.rmtree(scratch)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    give_up = time.monotonic() + _HANDOVER_SECONDS
    while True:
        try:
            return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
        except (OSError, TypeError, ValueError) as error:
            if getattr(error, "errno", None) != EADDRINUSE:
                raise SetupError(f"Cannot listen on {host!a}, port {port}: {error}.") from None
            if time.monotonic() > give_up:
                raise SetupError(f"Port {port} is in use. Stop what uses it, or pass --port.") from None
            time.sleep(0.1)


def _migrate(url: str) -> None:
    """In a process of its own, which keeps psycopg out of this one."""
    command = [sys.executable, "-P", "-m", "thirty_one", "migrate"]
    status = subprocess.call(command, env={**os.environ, "DATABASE_URL": url}, stdout=subprocess.DEVNULL)
    if status:
        raise click.exceptions.Exit(1)


def _scratch() -> str:
    try:
        return tempfile.mkdtemp(prefix="thirty-one-")
    except OSError:
        raise SetupError("The server needs a temporary directory that it can write to. Set TMPDIR.") from None


def _greeting(listener: socket.socket, data_dir: Path | None, needs_key: bool) -> str:
    host, port = listener.getsockname()[:2]
    host = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    key = " -H 'X-API-Key: KEY'" if needs_key else ""
    lines = [f"Thirty-One is at http://{host}:{port} (play in a browser there; the API's docs are at /docs)"]
    if data_dir:
        lines.append(f"Games are kept in {data_dir}")
    return "\n".join([*lines, f"Deal a game:  curl -X POST{key} http://{host}:{port}/v1/games"])
