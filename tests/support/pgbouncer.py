"""A real PgBouncer."""

import shutil
from contextlib import contextmanager, suppress

import psycopg

from tests.support.postgres import sql
from tests.support.waiting import eventually, free_port

CONFIG = """
[databases]
* = host=127.0.0.1 port={postgres} user=test
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = {mode}
default_pool_size = {pool_size}
server_round_robin = 1
"""


@contextmanager
def pgbouncer(postgres, database, pool_size, mode="transaction"):
    """Yields the URL of the database through it."""
    port, config = free_port(), postgres.folder / "pgbouncer.ini"
    config.write_text(CONFIG.format(postgres=postgres.port, port=port, pool_size=pool_size, mode=mode))
    config.chmod(0o644)
    url = database.replace(f":{postgres.port}/", f":{port}/")

    def answers():
        with suppress(psycopg.OperationalError):
            return sql(url, "SELECT true")

    with postgres.account.start([shutil.which("pgbouncer"), "--quiet", str(config)]) as process:
        try:
            eventually(answers)
            yield url
        finally:
            process.kill()
