"""CI skips a part of `make release-check` only if it has passed with the same inputs."""

import runpy
import subprocess
from types import SimpleNamespace

import pytest

from tests.support.server import ROOT

check = SimpleNamespace(**runpy.run_path(str(ROOT / ".ci/release_check.py")))
PARTS = {"good": check.Part(("test_good.py",), ("inputs",)), "bad": check.Part(("test_bad.py",), ())}


@pytest.fixture
def root(tmp_path):
    files = {
        ".ci/passed.json": "{}",
        "inputs/a": "a",
        "inputs/b": "b",
        "test_good.py": "def test(): pass",
        "test_bad.py": "def test(): assert False",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    subprocess.run("git init --quiet && git add .", shell=True, cwd=tmp_path, check=True)
    return tmp_path


def test_only_a_part_that_has_passed_is_skipped_and_only_until_its_inputs_change(root, capsys):
    assert check.changed(root, PARTS) == ["good", "bad"]
    assert check.run(root, PARTS) == ["bad"]
    (root / "other").write_text("not an input")
    capsys.readouterr()
    assert check.changed(root, PARTS) == ["bad"]
    assert capsys.readouterr().err.splitlines() == [
        "release check, good: not run, since it has passed with these same inputs",
        "release check, bad: runs, since it has never passed",
    ]
    (root / "inputs/a").write_text("changed")
    assert check.changed(root, PARTS) == ["good", "bad"]


@pytest.mark.parametrize(
    "change", ["echo >> test_good.py", "touch inputs/c", "rm inputs/a", "mv inputs/b inputs/c"]
)
def test_any_change_to_a_parts_files_changes_its_digest(root, change):
    before = check.digest(root, PARTS["good"])
    subprocess.run(change, shell=True, cwd=root, check=True)
    assert check.digest(root, PARTS["good"]) != before


def test_an_input_that_has_moved_is_an_error(root):
    (root / "inputs").rename(root / "moved")
    with pytest.raises(SystemExit, match="No file matches inputs"):
        check.changed(root, PARTS)
