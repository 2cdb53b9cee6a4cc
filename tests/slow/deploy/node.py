"""Stands in for a node: runs rendered containers as plain processes, with their addresses on loopback."""

import os
import re
import signal
import subprocess
from base64 import b64decode
from contextlib import suppress
from uuid import uuid4

from tests.slow.deploy.chart import selected
from tests.support.client import Client
from tests.support.waiting import free_port


class Node:
    def __init__(self, image):
        self.image, self.server, self.secrets = image, Client(free_port()), {}
        self._addresses = {"0.0.0.0": "127.0.0.1", str(image.port): str(self.server.port)}
        self._processes = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self._processes:
            if process.poll() is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.communicate()

    def apply(self, objects, postgres_port=None):
        """Takes in the Secrets, and gives each Service's name and port the address of what it selects."""
        for each in objects:
            name = each["metadata"]["name"]
            if each["kind"] == "Secret":
                self.secrets[name] = {key: b64decode(value).decode() for key, value in each["data"].items()}
            elif each["kind"] == "Service":
                (component,) = selected(each["spec"]["selector"], objects)
                port = {"server": self.server.port, "postgres": postgres_port}[component]
                self.route(f"{name}:{each['spec']['ports'][0]['port']}", port)

    def route(self, address, port):
        self._addresses[address] = f"127.0.0.1:{port}"

    def environment(self, container):
        def value(variable):
            secret = variable.get("valueFrom", {}).get("secretKeyRef")
            return self.secrets[secret["name"]][secret["key"]] if secret else variable["value"]

        return {variable["name"]: value(variable) for variable in container.get("env", [])}

    def start(self, container, command=None):
        assert "/tmp" in [mount["mountPath"] for mount in container["volumeMounts"]]
        command = command or container.get("command", self.image.entrypoint) + container.get("args", [])
        return self.run(command, self.environment(container))

    def run(self, command, env):
        env = {name: self._local(value) for name, value in env.items()}
        env["TMPDIR"] = str(self.image.scratch(uuid4().hex))
        command = [self._local(word) for word in command]
        self._processes.append(
            self.image.start(command, env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        )
        return self._processes[-1]

    def probe(self, container, kind):
        asked = container[f"{kind}Probe"]["httpGet"]
        assert {"name": asked["port"], "containerPort": self.image.port} in container["ports"]
        try:
            return self.server.get(asked["path"]).status == 200
        except ConnectionError:
            return False

    def _local(self, text):
        for address, local in self._addresses.items():
            text = re.sub(rf"\b{re.escape(address)}\b", local, text)
        return text


def finished(process, status=0):
    output = process.communicate(timeout=90)[0]
    assert process.returncode == status, output
    return output
