import os
import re
import subprocess

from tests.support.client import Client
from tests.support.server import ROOT


def play_the_readmes_game(server: Client) -> None:
    [lines] = re.findall(r"```sh\n(SEAT=.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    script = lines.replace("localhost:8031", f"127.0.0.1:{server.port}")
    env = os.environ | {"no_proxy": "*"}
    shown = subprocess.check_output(["sh", "-ec", script], env=env, text=True, timeout=200)
    for part in ("Your moves:", "You drew", "You knocked.", "Round 1 ended", "has won."):
        assert part in shown, shown
