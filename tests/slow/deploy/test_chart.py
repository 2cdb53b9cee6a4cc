import json
import re
import tomllib

import pytest
import yaml

from tests.slow.deploy.chart import (
    CHART,
    CHECKS,
    EVERY_OPTION,
    PRODUCTION,
    find,
    helm,
    pods,
    render,
    selected,
    tool,
)
from tests.support.server import ROOT
from thirty_one.infra.settings import Settings, read_settings

SET_UPS = pytest.mark.parametrize(
    "values", [{}, EVERY_OPTION, PRODUCTION], ids=["default", "all", "production"]
)


def server(values):
    return pods(render(values))["server"]["spec"]["containers"][0]


@SET_UPS
def test_helm_lints_the_chart(values):
    assert "0 chart(s) failed" in helm("lint", "--strict", CHART, values=values).stdout


@pytest.mark.parametrize("version", ["1.27", "1.37"])
def test_the_manifests_fit_the_schemas_of_the_oldest_and_the_newest_kubernetes(version, tmp_path):
    def validate():
        (tmp_path / "all.yaml").write_text(yaml.safe_dump_all(objects))
        flags = ("--strict", "-k", version, tmp_path / "all.yaml")
        return tool(CHECKS / "kubernetes-validate", *flags, check=False)

    objects = [each for each in render(EVERY_OPTION) if each["kind"] != "ServiceMonitor"]
    passed = validate()
    assert (passed.returncode, passed.stdout.count(" passed for ")) == (0, len(objects)), passed.stdout
    objects = [find(objects, "Service")]
    objects[0]["spec"]["prots"] = []
    assert validate().returncode


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"replicas": 3}, "replicas"),
        ({"workers": 0}, "workers"),
        ({"image": {"repository": "thirty-one:1.0.0"}}, "repository"),
        ({"database": {"url": "postgresql://db/games"}}, "url"),
        ({"database": {"directUrlKey": "direct"}}, "needs database.existingSecret"),
        ({"env": {"THIRTY_ONE_API_KEYS": "in the open"}}, "THIRTY_ONE_API_KEYS"),
        ({"env": {"THIRTY_ONE_RATE_GAMES": "lots"}}, "THIRTY_ONE_RATE_GAMES"),
        ({"ingress": {"enabled": True}}, "needs ingress.host"),
        ({"ingress": {"host": "https://cards.example"}}, "host"),
        ({"autoscaling": {"enabled": True, "minReplicas": 9}}, "more than autoscaling.maxReplicas"),
        ({"prune": {"olderThan": "3M"}}, "olderThan"),
        ({"resources": {"limit": {"memory": "1Gi"}}}, "limit"),
    ],
)
def test_a_bad_value_is_refused_by_name(values, named):
    refused = helm("template", CHART, values=values, check=False)
    assert refused.returncode and named in refused.stderr


def test_every_setting_that_is_not_secret_reaches_the_server_however_yaml_types_it():
    typed = {
        "pool_size": 3,
        "max_waiters": 100_000,
        "log_level": "error",
        "cors_origins": ["https://a.example", "https://b.example"],
        "trusted_proxies": "10.0.0.0/8",
        "rate_limits": False,
        "max_waiters_per_address": 500,
        "keep_alive_seconds": 620,
        **{f"rate_{what}": "7/hour" for what in ("games", "invite_guesses", "hints", "reviews", "guests")},
        "guests": False,
        "sign_in": "required",
        "oidc_issuer": "https://id.example",
        "oidc_audience": "cards",
        "oidc_jwks_url": "https://id.example/keys",
    }
    env = server({"env": {f"THIRTY_ONE_{name.upper()}": value for name, value in typed.items()}})["env"]
    settings = vars(read_settings({each["name"]: each.get("value", "") for each in env}))
    untouched = {name for name, default in vars(Settings()).items() if settings[name] == default}
    webhooks = {"webhook_url", "webhook_secret", "webhook_types"}
    assert untouched == {"direct_database_url", "api_keys", "admin_keys", "postgres_path", *webhooks}
    assert (settings["max_waiters"], settings["cors_origins"]) == (100_000, tuple(typed["cors_origins"]))


@pytest.mark.parametrize("tag", ["1.2.0", 1234567, "1.2.0@sha256:" + "0" * 64])
def test_a_tag_comes_out_as_it_went_in(tag):
    image = {"repository": "registry.example:5000/games/thirty-one", "tag": tag}
    assert server({"image": image})["image"] == f"{image['repository']}:{tag}"


def test_each_selector_takes_the_pods_of_its_own_component_and_release_only():
    objects, neighbours = render(EVERY_OPTION), render(EVERY_OPTION, "other")
    assert set(pods(objects)) == {"server", "postgres", "prune", "test"}
    for component, kinds in {
        "server": ("Deployment", "Service", "PodDisruptionBudget", "NetworkPolicy"),
        "postgres": ("StatefulSet", "Service", "NetworkPolicy"),
    }.items():
        for kind in kinds:
            spec = find(objects, kind, component)["spec"]
            selector = spec.get("selector") or spec["podSelector"]
            labels = selector.get("matchLabels", selector)
            assert (selected(labels, objects), selected(labels, neighbours)) == ({component}, set()), kind

    monitor = find(objects, "ServiceMonitor")
    wanted = monitor["spec"]["selector"]["matchLabels"].items()
    services = [each for each in objects + neighbours if each["kind"] == "Service"]
    assert [each for each in services if wanted <= each["metadata"]["labels"].items()] == [
        find(objects, "Service")
    ]
    assert monitor["spec"]["endpoints"][0]["port"] == find(objects, "Service")["spec"]["ports"][0]["name"]
    assert monitor["metadata"]["labels"]["release"] == "prometheus"


@pytest.mark.parametrize(("target", "callers"), [("server", {"test"}), ("postgres", {"server", "prune"})])
def test_with_nobody_else_named_the_network_policies_let_in_just_the_charts_own_callers(target, callers):
    objects = render(EVERY_OPTION | {"networkPolicy": {"enabled": True, "from": []}})
    (rule,) = find(objects, "NetworkPolicy", target)["spec"]["ingress"]
    allowed = [selected(peer["podSelector"]["matchLabels"], objects) for peer in rule["from"]]
    (port,) = pods(objects)[target]["spec"]["containers"][0]["ports"]
    assert (set().union(*allowed), rule["ports"]) == (callers, [{"port": port["containerPort"]}])


def test_the_ingress_passes_every_route_but_the_metrics_and_the_probes():
    def passes(path):
        return any(
            path == rule["path"]
            or (rule["pathType"] != "Exact" and path.startswith(rule["path"].rstrip("/") + "/"))
            for rule in rules
        )

    rules = find(render(EVERY_OPTION), "Ingress")["spec"]["rules"][0]["http"]["paths"]
    routes = [
        *json.loads((ROOT / "openapi/openapi.json").read_text())["paths"],
        "/static/a.js",
        "/docs/ui/a.js",
    ]
    assert {path for path in routes if not passes(path)} == {"/metrics", "/healthz", "/readyz"}


def test_an_upgrade_leaves_the_count_of_pods_to_the_autoscaler():
    assert find(render({"replicaCount": 3}), "Deployment")["spec"]["replicas"] == 3
    assert "replicas" not in find(render(EVERY_OPTION), "Deployment")["spec"]


def test_the_notes_warn_of_what_would_go_wrong_in_the_open():
    values = {
        "ingress": {"enabled": True, "host": "cards.example"},
        "networkPolicy": {"enabled": True},
        "service": {"type": "LoadBalancer"},
    }
    notes = helm("install", "cards", CHART, "--dry-run=client", values=values).stdout.partition("NOTES:")[2]
    for part in ("http://cards.example", "THIRTY_ONE_TRUSTED_PROXIES", "networkPolicy.from", "/metrics"):
        assert part in notes


def test_the_charts_default_image_is_the_one_that_make_builds_of_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert server({})["image"] == f"thirty-one:{version}"
    assert f"IMAGE ?= thirty-one:{version}\n" in (ROOT / "Makefile").read_text()


def test_the_docs_table_has_every_value_and_no_other():
    values = yaml.safe_load((CHART / "values.yaml").read_text())
    names = set()
    for name, value in values.items():
        nested = isinstance(value, dict) and value and name != "resources"
        names |= {f"{name}.{inner}" for inner in value} if nested else {name}
    table = (ROOT / "docs/kubernetes.md").read_text().partition("## Values")[2].partition("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\|([^|]+)", table, re.MULTILINE))
    assert set(re.findall(r"`([\w.]+)`", first_cells)) == names
