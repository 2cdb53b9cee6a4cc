"""`make clients`, and the examples on what it makes."""

import os
import subprocess
import sys

import pytest

from tests.support.server import ROOT

CLIENTS = ROOT / "build/clients"


def output(*command, **env):
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | env, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def generated():
    return output("make", "clients")


def finishes_a_game(server, *command, **env):
    last = output(*command, server.address, no_proxy="*", **env).splitlines()[-1]
    assert server.get(f"/v1/games/{last.split()[1]}").ok["status"] == "finished"


def test_all_four_generate_with_no_warning_and_none_is_committed(generated):
    assert not [line for line in generated.splitlines() if "WARN" in line or "ERROR" in line]
    for name, move in (("PlayApi.kt", "fun makeMove("), ("PlayAPI.swift", "func makeMove(")):
        assert move in next(CLIENTS.rglob(name)).read_text()
    assert "build/" in (ROOT / ".gitignore").read_text().split()


def test_the_python_example_passes_mypy_and_finishes_a_game(generated, server):
    client = str(CLIENTS / "python")
    mypy = ("-m", "mypy", "--strict", "--follow-imports=silent", "--cache-dir", os.devnull)
    assert "no issues" in output(sys.executable, *mypy, "examples/play.py", MYPYPATH=client)
    finishes_a_game(server, sys.executable, "examples/play.py", PYTHONPATH=client)


def test_the_typescript_example_passes_tsc_strict_and_finishes_a_game(generated, server):
    assert output("examples/node_modules/.bin/tsc", "--strict", "--noEmit", "--project", "examples") == ""
    finishes_a_game(server, "npm", "--prefix", "examples", "run", "play")


def test_the_shell_example_finishes_a_game(server):
    finishes_a_game(server, "sh", "examples/play.sh")
