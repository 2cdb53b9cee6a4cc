import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

from tests.support.accounts import ADMIN_KEY
from tests.support.provider import Provider
from tests.support.server import ROOT, Server

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,"
CHECKS += "response_headers_conformance,response_schema_conformance"
CONFIG = Path(__file__).with_name("schemathesis.toml")


def schemathesis(spec, server, folder, *flags):
    command = [Path(sys.executable).with_name("schemathesis"), "--config-file", CONFIG]
    command += ["run", spec, "--url", server.address, *flags]
    command += ["--checks", CHECKS, "--seed", "31", "--no-color", "--suppress-health-check", "all"]
    command += ["--generation-database", "none", "--report", "har", "--report-har-path", "calls.har"]
    env = {"SCHEMATHESIS_HOOKS": "tests.slow.clients.fuzz_hooks", "FUZZED_PORT": str(server.port)}
    env |= {"PYTHONPATH": str(ROOT), "no_proxy": "*"}
    return subprocess.run(
        command, cwd=folder, env=os.environ | env, capture_output=True, text=True, timeout=400
    )


def test_schemathesis_reaches_every_operation_and_finds_no_500_and_nothing_off_the_spec(database, tmp_path):
    with Provider() as provider, Server(database, admin_keys=ADMIN_KEY, **provider.settings) as server:
        done = schemathesis(ROOT / "openapi/openapi.json", server, tmp_path)
        assert done.returncode == 0, done.stdout + done.stderr
        # In the stateful phase, a hook that raises ends the scenario but leaves the exit code at 0.
        assert "errored" not in done.stdout, done.stdout
        assert '"error"' not in server.log
        lines = [json.loads(line) for line in server.log.splitlines()]
    print(done.stdout)
    # The hooks' own requests are in the log too, but not in the report.
    report = json.loads((tmp_path / "calls.har").read_text())["log"]["entries"]
    fuzzed = {
        h["value"]
        for call in report
        for h in call["response"]["headers"]
        if h["name"].lower() == "x-request-id"
    }
    served = Counter(
        (line["method"], line["route"])
        for line in lines
        if line["message"] == "request" and line["request_id"] in fuzzed and line["status"] < 300
    )
    paths = json.loads((ROOT / "openapi/openapi.json").read_text())["paths"]
    wanted = {(method.upper(), path) for path in paths if path.startswith("/v1/") for method in paths[path]}
    assert wanted <= set(served)
    assert served["POST", "/v1/games/{id}/moves"] >= 20


def test_it_does_find_an_answer_that_differs_from_the_spec(server, tmp_path):
    spec = json.loads((ROOT / "openapi/openapi.json").read_text())
    spec["components"]["schemas"]["You"]["properties"]["score"]["type"] = "string"
    (tmp_path / "wrong.json").write_text(json.dumps(spec))
    flags = ("--include-operation-id", "getGame", "--phases", "fuzzing", "--max-failures", "1", "--no-shrink")
    done = schemathesis(tmp_path / "wrong.json", server, tmp_path, *flags)
    assert done.returncode == 1 and "Response violates schema" in done.stdout
