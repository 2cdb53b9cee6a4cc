"""`thirty-one serve` as a child process."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil

from tests.support.client import Client
from tests.support.postgres import is_alive
from tests.support.waiting import eventually

COMMAND = (sys.executable, "-m", "thirty_one")
ROOT = Path(__file__).parents[2]
FIXED_DEALS = Path(__file__).with_name("fixed_deals")


def environment(url: str | None = None, **settings: str) -> dict[str, str]:
    """Ours, without any setting that the person running the tests may have for a real server.

    Bytecode is cached even if they have turned that off, since the tests start the command so often.
    """
    kept = {
        name: value
        for name, value in os.environ.items()
        if not re.match("THIRTY_ONE_|OTEL_|SCRIPT_NAME|DATABASE_URL|PORT$|PYTHONDONTWRITEBYTECODE", name)
    }
    return (
        kept
        | ({"DATABASE_URL": url} if url else {})
        | {f"THIRTY_ONE_{k.upper()}": v for k, v in settings.items()}
    )


def run(*arguments: object, url: str | None = None, **settings: str) -> subprocess.CompletedProcess[str]:
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, env=environment(url, **settings), capture_output=True, text=True, timeout=120
    )


class Server(Client):
    """Keywords are THIRTY_ONE_* settings, and `variables` any others. Rate limits are off unless set.

    Secretly dealt games get fixed cards, and quick match fixed seats and a fixed dealer, unless
    `random_deals` is set or `popen` has an `env` of its own.
    """

    def __init__(
        self,
        url: str | None,
        *flags: object,
        workers: int = 1,
        command: Sequence[str] = (*COMMAND, "serve"),
        popen: Mapping[str, Any] | None = None,
        variables: Mapping[str, str] | None = None,
        random_deals: bool = False,
        **settings: str,
    ) -> None:
        super().__init__(0)
        self.database_url = url
        self._command = [*command, "--workers", str(workers), *map(str, flags)]
        self._scratch = tempfile.TemporaryDirectory(prefix="thirty-one-test-")
        env = environment(url, **{"rate_limits": "off", **settings}) | {"TMPDIR": self._scratch.name}
        env |= variables or {}
        if not random_deals:
            env["PYTHONPATH"] = os.pathsep.join(filter(None, (str(FIXED_DEALS), env.get("PYTHONPATH"))))
        self._popen = {"env": env, **(popen or {})}
        self._log = Path(self._scratch.name) / "log"
        self.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()
        self._scratch.cleanup()

    @property
    def log(self) -> str:
        return self._log.read_text()

    def start(self) -> None:
        """Again on the same port, if it has run before."""
        with self._log.open("a") as log:
            command = [*self._command, "--port", str(self.port)]
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, text=True, start_new_session=True, **self._popen
            )
        assert self.process.stdout
        self.greeting = ""
        while "curl" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, f"the server did not start:\n{self.log}"
            self.greeting += line
        self.port = int(re.findall(r":(\d+)/v1/games", self.greeting)[0])
        assert self.get("/healthz").status == 200

    def workers(self) -> list[psutil.Process]:
        master = psutil.Process(self.process.pid)
        found = []
        for child in master.children():
            with suppress(psutil.NoSuchProcess):
                found += [child] if child.cmdline() == master.cmdline() else []
        return found

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(60)

    def kill(self) -> None:
        """kill -9 of the master and its workers, which are the process group that we started."""
        workers = self.workers() if self.process.poll() is None else []
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        eventually(lambda: not any(map(is_alive, workers)))

    def metric(self, name: str) -> float:
        """The sum of the series whose name and labels start like this."""
        lines = self.get("/metrics").text.splitlines()
        return sum(float(line.rpartition(" ")[2]) for line in lines if line.startswith(name))
