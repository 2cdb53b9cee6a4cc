"""The last release, built from git history, to run beside today's code."""

import fcntl
import subprocess
import sys
from typing import Any

from tests.support.server import ROOT

COMMIT = "c9f1284"


def released_command() -> tuple[str, ...]:
    """Its `thirty-one`. It is installed once, into build/, with the libraries that it pinned."""
    folder = ROOT / "build" / f"release-{COMMIT}"
    source, programs = folder / "source", folder / "venv/bin"
    source.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (programs / "thirty-one").exists():
            archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True)
            assert archive.returncode == 0, f"This needs commit {COMMIT}. Try `git fetch --unshallow`."
            subprocess.run(["tar", "-x"], input=archive.stdout, cwd=source, check=True)
            subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
            install = ["install", "--quiet", "--disable-pip-version-check", "--constraint", "constraints.txt"]
            subprocess.run([programs / "pip", *install, "."], cwd=source, check=True)
    return (str(programs / "thirty-one"),)


def holds(now: Any, then: Any) -> bool:
    """A later version may add fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return bool(now == then)
