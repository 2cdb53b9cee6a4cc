"""`serve` without DATABASE_URL."""

import os
from contextlib import suppress
from random import Random

import psutil

from tests.support.client import play, play_out
from tests.support.postgres import is_alive
from tests.support.server import Server, run
from tests.support.waiting import eventually


def postmaster(data):
    return psutil.Process(int((data / "postgres/postmaster.pid").read_text().split()[0]))


def test_after_kill_9_the_next_start_has_every_answered_move(tmp_path):
    data = tmp_path / "a folder with spaces" / ("long" * 30)
    with Server(None, "--data-dir", data) as server:
        assert f"curl -X POST {server.address}/v1/games" in server.greeting and str(data) in server.greeting
        player = server.create(rules={"points_to_win": 12})
        assert not postmaster(data).net_connections("inet")

        def master_only():
            server.process.kill()

        def postgres_too():
            postgres = postmaster(data)
            for process in (postgres.parent(), *postgres.children(), postgres):
                with suppress(psutil.NoSuchProcess):  # the first death brings on the others
                    process.kill()
            server.kill()

        def its_supervisor_too():
            postmaster(data).parent().kill()
            server.kill()

        for kill in (master_only, postgres_too, its_supervisor_too):
            answered = [
                event for _, update in play([player], Random(0), moves=3) for event in update["events"]
            ]
            kill()
            server.start()
            log = player.events()
            assert answered and [log[event["version"] - 1] for event in answered] == answered

        family = [postmaster(data), *postmaster(data).children()]
        family[0].kill()  # this time the server lives on, and has to start it again
        eventually(lambda: not any(map(is_alive, family)) and player.get().status == 200)

        assert play_out([player])["status"] == "finished"
        second = run("serve", "--port", 0, "--data-dir", data)
        assert second.returncode == 1 and "Another server is using" in second.stderr
        assert run("prune", "--older-than", "0s", "--data-dir", data).stdout == "Removed 1 game.\n"
        postgres = postmaster(data)
    eventually(lambda: not is_alive(postgres))


def test_a_data_directory_of_another_major_version_is_left_alone(tmp_path):
    (tmp_path / "postgres").mkdir()
    (tmp_path / "postgres/PG_VERSION").write_text("11\n")
    result = run("serve", "--port", 0, "--data-dir", tmp_path)
    assert result.returncode == 1 and "belongs to Postgres 11" in result.stderr
    assert os.listdir(tmp_path / "postgres") == ["PG_VERSION"]  # noqa: PTH208
