"""The account that runs Postgres, which refuses to run as root."""

import os
import pwd
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

from thirty_one.errors import SetupError


class Account:
    def __init__(self, cluster: Path) -> None:
        self._user = _unprivileged(cluster) if os.geteuid() == 0 else None

    def give(self, folder: Path) -> None:
        if self._user:
            os.chown(folder, self._user.pw_uid, self._user.pw_gid)

    def can_run(self, program: Path) -> bool:
        return self.start(["test", "-x", str(program)]).wait() == 0

    def path_to(self, folder: Path, descriptor: int) -> str:
        """A path through the open descriptor lets the account reach a folder inside root's private home."""
        if self._user and Path("/proc/self/fd").is_dir():
            return f"/proc/self/fd/{descriptor}"
        return str(folder)

    def start(self, command: list[str], **options: Any) -> "subprocess.Popen[bytes]":
        if self._user:
            options.update(user=self._user.pw_uid, group=self._user.pw_gid, extra_groups=[])
        environment = {"PATH": "/usr/bin:/bin", "LC_ALL": "C"}
        return subprocess.Popen(command, cwd="/", env=environment, **options)


def _unprivileged(cluster: Path) -> pwd.struct_passwd:
    with suppress(FileNotFoundError, KeyError):
        if owner := cluster.stat().st_uid:
            return pwd.getpwuid(owner)
    for name in ("postgres", "nobody"):
        with suppress(KeyError):
            return pwd.getpwnam(name)
    raise SetupError("Postgres will not run as root, and there is no user postgres or nobody to run it.")
