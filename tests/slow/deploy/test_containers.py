"""What the image would hold, started as the Dockerfile, the compose file and the chart would start it."""

import re
import tempfile
from pathlib import Path

import psutil
import pytest
import yaml

from tests.slow.deploy.chart import CHECKS, PRODUCTION, pods, render, tool
from tests.slow.deploy.image import Image
from tests.slow.deploy.node import Node, finished
from tests.support.postgres import Postgres, sql
from tests.support.server import ROOT
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def image():
    with tempfile.TemporaryDirectory(prefix="thirty-one-test-", dir="/tmp") as folder:
        Path(folder).chmod(0o755)
        yield Image(Path(folder))


@pytest.fixture
def node(image):
    with Node(image) as node:
        yield node


def set_up_like_its_image(postgres, env):
    """What the Postgres image makes of its variables. That user must then give the password."""
    sql(postgres.url(), f"CREATE USER {env['POSTGRES_USER']} PASSWORD '{env['POSTGRES_PASSWORD']}'")
    sql(postgres.url(), f"CREATE DATABASE {env['POSTGRES_DB']} OWNER {env['POSTGRES_USER']}")
    rules = "host all test 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n"
    (postgres.folder / "data/pg_hba.conf").write_text(rules)
    sql(postgres.url(), "SELECT pg_reload_conf()")


def container(objects, component, which="containers"):
    (found,) = pods(objects)[component]["spec"][which]
    return found


def test_hadolint_passes_the_dockerfile():
    assert tool(CHECKS / "hadolint", "--failure-threshold", "style", ROOT / "Dockerfile").stdout == ""


def test_the_image_holds_pinned_packages_only_and_its_user_is_not_root(image, node):
    (packages,) = image.root.glob("opt/*/lib/python*/site-packages")
    held = {each.stem.replace("_", "-").lower() for each in packages.glob("*.dist-info")}
    pins = {
        line.split()[0].replace("==", "-") for line in (ROOT / "constraints.txt").read_text().splitlines()
    }
    (ours,) = held - pins
    assert ours == "thirty-one-" + finished(node.run([*image.entrypoint, "--version"], {})).split()[-1]
    assert image.user and image.group


def test_the_compose_file_starts_a_healthy_server_that_has_its_pages(image, node):
    text = re.sub(r"\$\{\w+:-([^}]*)}", r"\1", (ROOT / "compose.yaml").read_text())
    services = yaml.safe_load(text)["services"]
    assert services["server"]["ports"] == [f"127.0.0.1:8031:{image.port}"]
    with Postgres() as postgres:
        set_up_like_its_image(postgres, services["postgres"]["environment"])
        finished(node.run(services["postgres"]["healthcheck"]["test"][1:], {"PGPORT": str(postgres.port)}))
        node.route("postgres:5432", postgres.port)

        server = node.run(image.entrypoint + image.cmd, services["server"]["environment"])
        eventually(lambda: node.run(image.healthcheck, {}).wait() == 0, 60)

        assert node.server.create().view()["status"] == "playing"
        web = ROOT / "service/thirty_one/web"
        files = [f"/static/{each.relative_to(web)}" for each in web.rglob("*.*")]
        for path in ("/", "/docs", "/docs/start.js", "/docs/ui/swagger-ui.css", "/openapi.json", *files):
            assert node.server.get(path).status == 200, path
        postgres.stop()
        finished(node.run(image.healthcheck, {}), status=1)
        server.terminate()
        finished(server)


def test_a_default_pod_waits_for_its_postgres_serves_and_drains(node):
    objects = render()
    server, bundled = container(objects, "server"), container(objects, "postgres")
    with Postgres(*bundled["args"][1::2]) as postgres:
        node.apply(objects, postgres.port)
        set_up_like_its_image(postgres, node.environment(bundled))
        postgres.stop()
        migrations = [node.start(container(objects, "server", "initContainers")) for _ in range(2)]
        assert all(each.stdout.readline().startswith("Waiting.") for each in migrations)
        postgres.start()
        finished(node.run(bundled["readinessProbe"]["exec"]["command"], {"PGPORT": str(postgres.port)}))
        assert sorted("Applied" in finished(each) for each in migrations) == [False, True]

        process = node.start(server)
        for kind in ("startup", "liveness", "readiness"):
            eventually(lambda kind=kind: node.probe(server, kind), 60)
        assert psutil.Process(process.pid).uids().effective != 0
        eventually(lambda: len(psutil.Process(process.pid).children()) == 2)
        assert "is finished" in finished(node.start(container(objects, "test")))

        pre_stop = node.start(server, server["lifecycle"]["preStop"]["exec"]["command"])
        player = node.server.create()
        stream = player.stream()
        before = stream.next()["game"]["version"]
        player.move("draw_stock").ok
        assert stream.next()["game"]["version"] > before
        finished(pre_stop)
        assert node.probe(server, "readiness")
        process.terminate()
        assert list(stream) == []
        assert "Traceback" not in finished(process)


def test_the_default_pod_gets_nowhere_with_another_installs_password(node):
    objects = render()
    with Postgres() as postgres:
        node.apply(objects, postgres.port)
        set_up_like_its_image(postgres, node.environment(container(objects, "postgres")))
        node.apply(render(), postgres.port)
        migrate = node.start(container(objects, "server", "initContainers"))
        assert "password authentication failed" in migrate.stdout.readline()


def test_a_production_pod_takes_its_secrets_and_is_tested_and_pruned(node):
    objects = render(PRODUCTION | {"prune": {"enabled": True, "olderThan": "0s"}, "workers": 1})
    server, test = container(objects, "server"), container(objects, "test")
    with Postgres() as postgres:
        url = postgres.new_database()
        node.apply(objects)
        node.secrets["database"] = {"url": url, "direct-url": f"{url}?application_name=direct"}
        node.secrets["keys"] = {"api-keys": "first-key, second-key\n"}

        node.start(server)
        eventually(lambda: node.probe(server, "startup"), 60)
        assert not node.probe(server, "readiness")
        finished(node.start(container(objects, "server", "initContainers")))
        eventually(lambda: node.probe(server, "readiness"))
        eventually(lambda: sql(url, "SELECT true FROM pg_stat_activity WHERE application_name = 'direct'"))

        assert "is finished" in finished(node.start(test))
        assert "bad_api_key" in finished(node.start(test | {"env": []}), status=1)
        running = node.server.seated(node.server.post("/v1/games", None, {"X-API-Key": "second-key"}).ok)
        assert finished(node.start(container(objects, "prune"))) == "Removed 1 game.\n"
        assert running.view()["status"] == "playing"

        # An Ingress that matched these by their start, and passed them on as they are, gives nothing away.
        for path in ("/v1/../metrics", "/static/../metrics", "/docs/%2e%2e/metrics"):
            assert node.server.get(path).status == 404
        postgres.stop()
        assert (node.probe(server, "liveness"), node.probe(server, "readiness")) == (True, False)
