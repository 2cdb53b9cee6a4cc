"""Running Postgres in a data directory, on a private Unix socket, until this process ends."""

import fcntl
import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from thirty_one.errors import SetupError
from thirty_one.infra.local_postgres.account import Account
from thirty_one.infra.local_postgres.binaries import Binaries, find_binaries

_USER = "thirty_one"
_HANDOVER_SECONDS = 5  # the workers of a killed server take a moment to notice
_RECOVERY_SECONDS = 120

# A shell script that runs Postgres, and starts it again if it dies after a first good start. It stops
# Postgres when its input, a pipe from us, closes. That happens however we die.
_SUPERVISOR = """
scratch=$1; shift; exec 9<&0
trap 'stopping=yes' USR1
(read -r _ <&9; kill -USR1 $$) & watcher=$!
while [ -z "$stopping" ]; do
    "$@" & postgres=$!
    while kill -0 $postgres 2>/dev/null; do
        if [ -z "$stopping" ]; then wait $postgres; else kill -INT $postgres; sleep 0.1; fi
    done
    [ -z "$stopping" ] && [ -e "$scratch/started" ] || break
    sleep 1
done
kill $watcher 2>/dev/null; rm -rf "$scratch"
"""


@contextmanager
def local_postgres(data_dir: Path, search_path: str | None, share: bool = False) -> Iterator[str]:
    """Yields its URL. With `share`, the Postgres of a server that is already running there will do."""
    cluster = data_dir.absolute() / "postgres"
    with ExitStack() as stack:
        try:
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            owner = stack.enter_context(_opened(data_dir / "owner.lock", os.O_CREAT))
            if _lock(owner, 0 if share else _HANDOVER_SECONDS):
                url = stack.enter_context(_running(cluster, search_path))
            elif not (share and (url := _url_when_ready(cluster) or "")):
                raise SetupError(f"Another server is using {data_dir}. Stop it, or pass another --data-dir.")
        except OSError as error:
            raise SetupError(f"Cannot use the data directory {data_dir}: {error.strerror}.") from None
        yield url


@contextmanager
def _running(cluster: Path, search_path: str | None) -> Iterator[str]:
    made_by = int((cluster / "PG_VERSION").read_text()) if cluster.exists() else None
    binaries, account = find_binaries(search_path, made_by), Account(cluster)
    log = cluster.with_name("postgres.log")
    with _opened(cluster.with_name("postgres.lock"), os.O_CREAT) as alive, log.open("a") as output:
        _wait_for_the_previous_to_stop(cluster, alive)
        scratch = Path(tempfile.mkdtemp(prefix="thirty-one-", dir=_short_temp()))
        try:
            account.give(scratch)
            binaries = _runnable_by_account(binaries, account, scratch)
            if made_by is None:
                _initialise(cluster, binaries, account, output, alive)
            with _opened(cluster) as folder:
                postgres = [str(binaries.folder / "postgres"), "-D", account.path_to(cluster, folder)]
                supervisor = account.start(
                    ["sh", "-c", _SUPERVISOR, "sh", str(scratch), *postgres, "-k", str(scratch), "-h", ""],
                    stdin=subprocess.PIPE,
                    stdout=output,
                    stderr=output,
                    pass_fds=(folder, alive),
                    start_new_session=True,  # Ctrl-C must stop the server first
                )
        except BaseException:
            shutil.rmtree(scratch)
            raise
    parent = os.getpid()
    try:
        url = _await(cluster, supervisor, log)
        (scratch / "started").mkdir()  # unlike `touch`, this follows no link that the account has put there
        yield url
    finally:
        if os.getpid() == parent:  # a forked worker exits through here too
            supervisor.communicate()


def _wait_for_the_previous_to_stop(cluster: Path, alive: int) -> None:
    """Every process of a Postgres holds this lock, so once we have it, its pid file is stale."""
    if not _lock(alive, 0):
        with suppress(OSError, IndexError, ValueError):
            os.kill(int(_pid_file(cluster)[0]), signal.SIGINT)
        if not _lock(alive, _RECOVERY_SECONDS):
            raise SetupError(f"An earlier Postgres in {cluster} will not stop.")
    (cluster / "postmaster.pid").unlink(missing_ok=True)


def _runnable_by_account(binaries: Binaries, account: Account, scratch: Path) -> Binaries:
    if account.can_run(binaries.folder / "postgres"):
        return binaries
    if not binaries.embedded:
        raise SetupError(f"Postgres will not run as root, and only root can reach {binaries.folder}.")
    return binaries.copied_to(scratch)


def _initialise(cluster: Path, binaries: Binaries, account: Account, output: IO[str], alive: int) -> None:
    """Made under another name and then renamed, so that an interrupted start leaves no partial cluster."""
    fresh = cluster.with_name("postgres.new")
    shutil.rmtree(fresh, ignore_errors=True)
    fresh.mkdir(mode=0o700)
    account.give(fresh)
    with _opened(fresh) as folder:
        command = [str(binaries.folder / "initdb"), "-D", account.path_to(fresh, folder), "-U", _USER]
        command += ["--auth=trust", "--encoding=UTF8", "--locale=C"]
        if account.start(command, stdout=output, stderr=output, pass_fds=(folder, alive)).wait():
            raise SetupError(f"Postgres could not make its files. See {output.name}.")
    fresh.rename(cluster)


def _await(cluster: Path, supervisor: "subprocess.Popen[bytes]", log: Path) -> str:
    give_up = time.monotonic() + _RECOVERY_SECONDS
    while supervisor.poll() is None and time.monotonic() < give_up:
        if url := _url_when_ready(cluster):
            return url
        time.sleep(0.02)
    raise SetupError(f"Postgres did not start. See {log}.")


def _url_when_ready(cluster: Path) -> str | None:
    match _pid_file(cluster):
        case [_, _, _, port, socket_folder, _, _, "ready", *_]:
            return f"postgresql://{_USER}@/postgres?host={quote(socket_folder)}&port={port}"
    return None


def _pid_file(cluster: Path) -> list[str]:
    try:
        return [line.strip() for line in (cluster / "postmaster.pid").read_text().splitlines()]
    except FileNotFoundError:
        return []


def _lock(file: int, seconds: float) -> bool:
    give_up = time.monotonic() + seconds
    while True:
        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        if time.monotonic() >= give_up:
            return False
        time.sleep(0.05)


@contextmanager
def _opened(path: Path, flags: int = 0) -> Iterator[int]:
    low = os.open(path, os.O_RDONLY | flags, 0o600)
    descriptor = fcntl.fcntl(low, fcntl.F_DUPFD_CLOEXEC, 10)  # the shell keeps the single digits for itself
    os.close(low)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _short_temp() -> str | None:
    """A socket's path ends at about 100 characters, and TMPDIR may be long or closed to the account."""
    return "/tmp" if os.access("/tmp", os.W_OK) else None
