"""The Dockerfile's steps without a container engine: each stage is a folder that stands for its root."""

import json
import os
import shlex
import shutil
import subprocess

from tests.support.server import ROOT

BASE_PATH = "/usr/bin:/bin"  # the system's Python, which users other than root can reach


def instructions():
    lines = (ROOT / "Dockerfile").read_text().replace("\\\n", " ").splitlines()
    return [tuple(line.split(None, 1)) for line in lines if line and not line.startswith("#")]


def _copy_context(context):
    """Our .dockerignore leaves out everything, names what comes back, then what goes at any depth."""
    first, *rules = (line for line in (ROOT / ".dockerignore").read_text().splitlines() if line[0] != "#")
    assert first == "*" and all(rule.startswith(("!", "**/")) for rule in rules)
    ignore = shutil.ignore_patterns(*(rule[3:] for rule in rules if rule[0] != "!"))
    context.mkdir()
    for name in (rule[1:] for rule in rules if rule[0] == "!"):
        _copy(ROOT / name, context / name, ignore)


def _copy(source, target, ignore=None):
    if source.is_dir():
        shutil.copytree(source, target, symlinks=True, ignore=ignore)
    else:
        shutil.copy(source, target)


class Image:
    def __init__(self, folder):
        self.folder, self.root, self._stages = folder, folder / "root", {}
        _copy_context(folder / "context")
        for word, rest in instructions():
            getattr(self, f"_{word.lower()}")(rest)
        for earlier in ("context", *self._stages.values()):
            shutil.rmtree(folder / earlier)
        if os.geteuid():  # it is our own, so only its mode keeps us from writing
            subprocess.run(["chmod", "-R", "a-w", self.root], check=True)

    def start(self, command, env, **options):
        """As the image's user where we may choose, with nothing of our own environment."""
        if os.geteuid() == 0:
            options.update(user=self.user, group=self.group, extra_groups=[])
        env = {"HOME": "/", **self.env, **env}
        return subprocess.Popen(command, env=env, cwd="/", text=True, start_new_session=True, **options)

    def scratch(self, name):
        """An empty folder that anyone may write to, like an emptyDir."""
        (self.folder / name).mkdir()
        (self.folder / name).chmod(0o777)
        return self.folder / name

    def _inside(self, text):
        return text.replace("/opt/", f"{self.root}/opt/")

    def _from(self, rest):
        # Each stage is built at the same path, as a virtual environment cannot be moved.
        if self.root.exists():
            self._stages[self._stage] = self.root.rename(self.folder / self._stage)
        self.root.mkdir()
        self._stage = rest.split()[-1]
        self._cwd, self.env, self.user, self.group = self.root, {"PATH": BASE_PATH}, 0, 0

    def _workdir(self, rest):
        self._cwd = self.root / rest.lstrip("/")
        self._cwd.mkdir()

    def _copy(self, rest):
        *sources, target = rest.split()
        origin = self.folder / "context"
        if sources[0].startswith("--from="):
            origin = self._stages[sources.pop(0).removeprefix("--from=")]
        for source in sources:
            _copy(origin / source.lstrip("/"), self._cwd / target.lstrip("/"))

    def _run(self, rest):
        # With our environment, which may tell pip where its index is.
        env = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")} | self.env
        subprocess.run(self._inside(rest), shell=True, cwd=self._cwd, env=env, check=True, umask=0o022)

    def _env(self, rest):
        words = shlex.split(self._inside(rest).replace("$PATH", self.env["PATH"]))
        self.env |= dict(word.split("=", 1) for word in words)

    def _user(self, rest):
        self.user, self.group = map(int, rest.split(":"))

    def _expose(self, rest):
        self.port = int(rest)

    def _healthcheck(self, rest):
        self.healthcheck = json.loads(rest.partition("CMD")[2])

    def _entrypoint(self, rest):
        self.entrypoint = json.loads(rest)

    def _cmd(self, rest):
        self.cmd = json.loads(rest)
