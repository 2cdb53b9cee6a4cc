"""Compiles each language's example and probe on the generated client, with nothing downloaded."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

from tests.support.server import ROOT

CLIENTS = ROOT / "build/clients"
PROBES = Path(__file__).with_name("probes")
TOOLS = (ROOT / ".tools/clients/bin", ROOT / ".tools/clients/lib/dotnet")

Command = tuple[str | Path, ...]


@dataclass
class Programs:
    example: Command
    probe: Command = ()
    env: dict[str, str] = field(default_factory=dict)


def run(*command: str | Path, **env: str) -> subprocess.CompletedProcess[str]:
    env = os.environ | {"no_proxy": "*"} | env
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=300)


def output(*command: str | Path, **env: str) -> str:
    done = run(*command, **env)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def tool(name: str) -> str:
    found = shutil.which(name, path=os.pathsep.join([*map(str, TOOLS), os.environ["PATH"]]))
    assert found, f"There is no {name}. Run `bash .ci/install-tools clients`."
    return found


def python(_: Path) -> Programs:
    client = str(CLIENTS / "python")
    mypy = ("-m", "mypy", "--strict", "--follow-imports=silent", "--cache-dir", os.devnull)
    assert "no issues" in output(
        sys.executable, *mypy, "examples/play.py", "examples/sign_in.py", MYPYPATH=client
    )
    probe = (sys.executable, PROBES / "probe.py")
    return Programs((sys.executable, "examples/play.py"), probe, {"PYTHONPATH": client})


def typescript(_: Path) -> Programs:
    """It has no probe: only types are generated, and openapi-fetch sends the object that it is given."""
    assert output("examples/node_modules/.bin/tsc", "--strict", "--project", "examples") == ""
    return Programs(("node", "examples/dist/play.js"))


def go(folder: Path) -> Programs:
    env = {"GOTOOLCHAIN": "local", "GOPROXY": "off", "CGO_ENABLED": "0", "XDG_CONFIG_HOME": str(folder)}
    output(tool("go"), "telemetry", "off", **env)
    # A new machine compiles the standard library first, which is quicker without optimising.
    flags = ("-buildvcs=false", "-gcflags=all=-N -l -dwarf=false", "-ldflags=-s -w")
    for name, source in (("play", "examples/go"), ("probe", PROBES / "go")):
        output(tool("go"), "build", "-C", source, *flags, "-o", folder / name, GOGC="400", **env)
    return Programs((folder / "play",), (folder / "probe",))


def java(_: Path) -> Programs:
    output("sh", "examples/java/build.sh", VENV=sys.prefix)
    classes = ROOT / "build/examples/java"
    options, quick = f"@{classes}/options", "-XX:TieredStopAtLevel=1"
    output(tool("javac"), f"-J{quick}", options, "-proc:none", "-d", classes, PROBES / "Probe.java")
    start = (tool("java"), quick, options)
    apis = ",".join(each.stem for each in classes.glob("thirtyone/client/api/*Api.class"))
    return Programs((*start, "Play"), (*start, f"-Dapis={apis}", "Probe"))


def csharp(folder: Path) -> Programs:
    env = {
        "DOTNET_CLI_HOME": str(folder),
        "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
        "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
        "DOTNET_GENERATE_ASPNET_CERTIFICATE": "0",
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",  # so that no ICU library is needed
        "DOTNET_TieredPGO": "0",
    }
    # The folder as the only package source keeps NuGet off the network.
    flags = ("--source", folder, "--artifacts-path", folder, "--disable-build-servers", "-maxCpuCount:1")
    output(tool("dotnet"), "build", PROBES / "csharp", *flags, "-p:RunAnalyzers=false", **env)
    play, probe = ((tool("dotnet"), folder / f"bin/{name}/debug/{name}.dll") for name in ("Play", "Probe"))
    return Programs(play, probe, env)


COMPILERS = {each.__name__: each for each in (python, typescript, go, java, csharp)}
