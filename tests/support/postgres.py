"""A throwaway Postgres on loopback that can be crashed, frozen and started again."""

import re
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import psutil
import psycopg

from tests.support.waiting import eventually, free_port
from thirty_one.infra.local_postgres.account import Account
from thirty_one.infra.local_postgres.binaries import find_binaries


def sql(url: str, query: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(query, parameters or None)
        return [] if cursor.description is None else cursor.fetchall()


def set_for_the_server(url: str, setting: str, value: str) -> None:
    sql(url, f"ALTER SYSTEM SET {setting} = '{value}'")
    sql(url, "SELECT pg_reload_conf()")


class Postgres:
    def __init__(self, *settings: str, primary: "Postgres | None" = None) -> None:
        """With `primary`, it is a standby of that one."""
        self.folder = Path(tempfile.mkdtemp(prefix="thirty-one-test-", dir="/tmp"))
        self.port = free_port()
        self.account = Account(self.folder)
        self.account.give(self.folder)
        binaries = find_binaries(None)
        if not self.account.can_run(binaries.folder / "postgres"):
            binaries = binaries.copied_to(self.folder)
        self.bin = (binaries.folder / "postgres").resolve().parent  # where pg_dump is too
        self._data = self.folder / "data"
        self._settings = [word for setting in settings for word in ("-c", setting)]
        self._names = count()
        if primary:
            self.follow(primary)
            return
        initdb = [str(self.bin / "initdb"), "-D", str(self._data), "-Utest", "-Atrust", "-EUTF8", "--no-sync"]
        assert self.account.start(initdb, stdout=subprocess.DEVNULL).wait() == 0
        self.start()

    def __enter__(self) -> "Postgres":
        return self

    def __exit__(self, *error: object) -> None:
        self.crash()
        shutil.rmtree(self.folder)

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://test@127.0.0.1:{self.port}/{database}"

    def new_database(self) -> str:
        name = f"games_{next(self._names)}"
        sql(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self) -> None:
        (self._data / "postmaster.pid").unlink(missing_ok=True)
        command = [str(self.bin / "postgres"), "-D", str(self._data), "-p", str(self.port), "-h", "127.0.0.1"]
        with (self.folder / "log").open("a") as log:
            self.process = self.account.start(
                [*command, "-k", "", *self._settings], stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        eventually(self._answers, 60)

    def follow(self, primary: "Postgres") -> None:
        """Starts afresh, as a standby."""
        shutil.rmtree(self._data, ignore_errors=True)
        command = [str(self.bin / "pg_basebackup"), "-D", str(self._data), "-d", primary.url(), "-R"]
        assert self.account.start([*command, "--checkpoint=fast", "--no-sync", "--no-manifest"]).wait() == 0
        self.start()

    def promote(self) -> None:
        command = [str(self.bin / "pg_ctl"), "promote", "-D", str(self._data), "--wait", "--silent"]
        assert self.account.start(command).wait() == 0

    def queries_about(self, text: str) -> int:
        """How many had it in a parameter, apart from the background jobs'. It needs `log_statement`."""
        statements = re.split(r"\bLOG:  ", (self.folder / "log").read_text())
        return sum(text in each and not re.search("pg_notify|string_to_array", each) for each in statements)

    def stop(self) -> None:
        self.process.send_signal(signal.SIGINT)
        self.process.wait()

    def crash(self) -> None:
        """kill -9 of every process: what was only in its memory is lost."""
        frozen = self.freeze()
        for process in frozen:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        eventually(lambda: not any(map(is_alive, frozen)))

    def freeze(self) -> list[psutil.Process]:
        if self.process.poll() is not None:
            return []
        self.process.send_signal(signal.SIGSTOP)  # first, so that it forks no more
        return self._signal(signal.SIGSTOP)

    def thaw(self) -> None:
        self._signal(signal.SIGCONT)

    def processes(self) -> list[psutil.Process]:
        postmaster = psutil.Process(self.process.pid)
        return [postmaster, *postmaster.children()]

    def _signal(self, number: int) -> list[psutil.Process]:
        processes = self.processes()
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)
        return processes

    def _answers(self) -> bool:
        assert self.process.poll() is None, (self.folder / "log").read_text()
        with suppress(psycopg.OperationalError):
            return bool(sql(self.url(), "SELECT true"))
        return False


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
