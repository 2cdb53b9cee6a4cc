import subprocess
from uuid import uuid4

from tests.support.client import play_out
from tests.support.postgres import Postgres
from tests.support.server import Server


def test_a_dump_of_a_running_server_goes_on_with_its_games_elsewhere(postgres, database, tmp_path):
    key, dump = {"Idempotency-Key": str(uuid4())}, tmp_path / "games.dump"
    with Server(database) as server:
        players = server.table(variant="scat", deal={"seed": "backup"})
        before = play_out(players, moves=5)
        waiting = server.post("/v1/games", {"opponents": ["human"], "turn_seconds": 1}, key).ok
        subprocess.run([postgres.bin / "pg_dump", "--format=custom", "--file", dump, database], check=True)
    with Postgres() as elsewhere:
        flags = ("--no-owner", "--single-transaction", "--dbname", elsewhere.url())
        subprocess.run([postgres.bin / "pg_restore", *flags, dump], check=True)
        with Server(elsewhere.url()) as server:
            players = [player.through(server) for player in players]
            assert players[0].view() == before
            assert play_out(players)["status"] == "finished"
            assert server.post("/v1/games", {"opponents": ["human"], "turn_seconds": 1}, key).ok == waiting
            guest = server.join(waiting["invite"])
            version = guest.first["game"]["version"]
            assert guest.get(f"/events?after={version}&wait=30").ok["events"][0]["timed_out"]
