import json
import shutil

import pytest

from tests.slow.deploy.chart import CHART, COMPONENT, EVERY_OPTION, PRODUCTION, find, pods, render
from tests.slow.deploy.cluster import control_plane
from tests.support.waiting import eventually

# Stands in for the Prometheus Operator's definition, and checks no field.
ANYTHING = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
SERVICE_MONITORS = {
    "apiVersion": "apiextensions.k8s.io/v1",
    "kind": "CustomResourceDefinition",
    "metadata": {"name": "servicemonitors.monitoring.coreos.com"},
    "spec": {
        "group": "monitoring.coreos.com",
        "scope": "Namespaced",
        "names": {"kind": "ServiceMonitor", "plural": "servicemonitors"},
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": ANYTHING}],
    },
}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with control_plane(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.kubectl("apply", "-f", "-", given=json.dumps(SERVICE_MONITORS))
        cluster.kubectl("wait", "--for=condition=Established", "crd", "--all")
        yield cluster


def admitted(cluster, namespace):
    return sorted(
        (pod["metadata"]["labels"][COMPONENT], pod["spec"]["containers"][0]["image"])
        for pod in cluster.get(namespace, "pods")
    )


def password(cluster, namespace):
    (secret,) = (each for each in cluster.get(namespace, "secrets") if each["type"] == "Opaque")
    return secret["data"]["password"]


def test_the_next_version_rolls_in_beside_the_old_pods_and_leaves_postgres_alone(cluster, tmp_path):
    namespace = cluster.namespace("upgrade")
    notes = cluster.deploy("install", namespace)
    old = [("postgres", "postgres:17-trixie"), *[("server", "thirty-one:1.0.0")] * 2]
    eventually(lambda: admitted(cluster, namespace) == old)
    first = password(cluster, namespace)
    (claim,) = cluster.get(namespace, "pvc")
    assert f"delete pvc/{claim['metadata']['name']} " in notes

    newer = shutil.copytree(CHART, tmp_path / "chart")
    (newer / "Chart.yaml").write_text((CHART / "Chart.yaml").read_text().replace("1.0.0", "1.1.0"))
    cluster.deploy("upgrade", namespace, {"prune": {"enabled": True}}, newer)

    eventually(lambda: admitted(cluster, namespace) == [*old, ("server", "thirty-one:1.1.0")])
    assert cluster.get(namespace, "statefulsets")[0]["metadata"]["generation"] == 1
    assert password(cluster, namespace) == first
    cluster.helm(namespace, "rollback")
    assert password(cluster, namespace) == first


def test_the_password_and_the_volume_outlive_the_release(cluster):
    namespace = cluster.namespace("reinstall")
    cluster.deploy("install", namespace)
    first, (claim,) = password(cluster, namespace), eventually(lambda: cluster.get(namespace, "pvc"))

    cluster.helm(namespace, "uninstall")
    assert cluster.get(namespace, "deployments,statefulsets,services") == []
    cluster.deploy("install", namespace)

    assert password(cluster, namespace) == first
    assert cluster.get(namespace, "pvc") == [claim]
    assert "ownerReferences" not in claim["metadata"]  # or the garbage collector would have taken it
    blind = find(render(None, "cards", "-n", namespace), "Secret", "postgres")
    assert blind["data"]["password"] != first
    assert "immutable" in cluster.try_out(namespace, [blind]).stderr


def test_with_every_option_all_pods_are_admitted_and_production_drops_postgres(cluster):
    namespace = cluster.namespace("production")
    assert "WARNING" not in cluster.deploy("install", namespace, EVERY_OPTION)
    cluster.kubectl("create", "job", "now", "--from=cronjob/cards-thirty-one-prune", "-n", namespace)
    cluster.helm(namespace, "test", "--timeout=1s", check=False)  # with no node, its pod never ends
    eventually(lambda: set(dict(admitted(cluster, namespace))) == {"server", "postgres", "prune", "test"})

    assert "Postgres" not in cluster.deploy("upgrade", namespace, PRODUCTION)

    left = cluster.get(namespace, "deploy,sts,svc,pdb,ing,hpa,netpol,servicemonitors,cronjobs")
    assert [each["kind"] for each in left] == [
        *("Deployment", "Service", "PodDisruptionBudget", "Ingress", "HorizontalPodAutoscaler"),
        *("NetworkPolicy", "ServiceMonitor", "CronJob"),
    ]


def test_the_restricted_level_passes_the_chart_and_fails_each_pod_once_it_may_be_root(cluster):
    namespace = cluster.namespace("restricted")
    objects = render(EVERY_OPTION, "cards", "-n", namespace)
    passed = cluster.try_out(namespace, objects)
    assert (passed.returncode, passed.stderr) == (0, "")

    for component, pod in pods(objects).items():
        security = pod["spec"]["containers"][0]["securityContext"]
        del security["runAsNonRoot"]
        failed = cluster.try_out(namespace, objects)
        assert failed.returncode and "runAsNonRoot != true" in failed.stderr, component
        security["runAsNonRoot"] = True


@pytest.mark.parametrize("release", ["31", "cards.example", "a" * 42 + "-" + "b" * 10])
def test_any_release_name_that_helm_takes_makes_valid_names(cluster, release):
    tried = cluster.try_out("default", render(EVERY_OPTION, release))
    assert tried.returncode == 0, tried.stderr
