import subprocess
from uuid import uuid4

from tests.support.accounts import forfeit, guest, table_of
from tests.support.client import play_out
from tests.support.outbox import wait_until_consumed
from tests.support.postgres import Postgres
from tests.support.server import Server


def back_up(postgres, url, dump):
    subprocess.run([postgres.bin / "pg_dump", "--format=custom", "--file", dump, url], check=True)


def restore(postgres, url, dump):
    flags = ("--no-owner", "--single-transaction", "--dbname", url)
    subprocess.run([postgres.bin / "pg_restore", *flags, dump], check=True)


def test_a_dump_of_a_running_server_goes_on_with_its_games_elsewhere(postgres, database, tmp_path):
    key, dump = {"Idempotency-Key": str(uuid4())}, tmp_path / "games.dump"
    with Server(database) as server:
        players = server.table(variant="scat", deal={"seed": "backup"})
        before = play_out(players, moves=5)
        waiting = server.post("/v1/games", {"opponents": ["human"], "turn_seconds": 1}, key).ok
        back_up(postgres, database, dump)
    with Postgres() as elsewhere:
        restore(postgres, elsewhere.url(), dump)
        with Server(elsewhere.url()) as server:
            players = [player.through(server) for player in players]
            assert players[0].view() == before
            assert play_out(players)["status"] == "finished"
            assert server.post("/v1/games", {"opponents": ["human"], "turn_seconds": 1}, key).ok == waiting
            joiner = server.join(waiting["invite"])
            version = joiner.first["game"]["version"]
            assert joiner.get(f"/events?after={version}&wait=30").ok["events"][0]["timed_out"]


def test_a_restore_keeps_accounts_lists_cursors_and_ratings(postgres, database, tmp_path):
    dump, restored = tmp_path / "games.dump", postgres.new_database()

    def win_a_rated_game(url):
        winner = forfeit(south, north)
        wait_until_consumed(url)
        return winner

    def all_that_is_shown():
        paths = ("/v1/me", "/v1/me/games", "/v1/me/games?status=ended")
        return [
            [*(each.get(path).ok for path in paths), each.get("/v1/me/notifications").ok["notifications"]]
            for each in (north, south)
        ]

    with Server(database) as server:
        north, south = guest(server, "North"), guest(server, "South")
        running = table_of(north, south, rules={"points_to_win": 2}, deal={"seed": "backup"})
        first_win = win_a_rated_game(database)
        early = north.get("/v1/me/notifications?limit=1").ok["next"]
        heard, before = north.notifications(), all_that_is_shown()
        back_up(postgres, database, dump)

        win_a_rated_game(database)
        ahead = north.get(f"/v1/me/notifications?after={north.cursor}").ok["next"]
        newcomer = guest(server)
    restore(postgres, restored, dump)
    with Server(restored) as server:
        north, south = north.through(server), south.through(server)
        assert all_that_is_shown() == before
        assert newcomer.through(server).get("/v1/me").problem == (401, "bad_token")
        assert north.get(f"/v1/me/notifications?after={early}").ok["notifications"] == heard[1:] != []
        assert north.notifications() == []
        assert north.get(f"/v1/me/notifications?after={ahead}").problem == (409, "unknown_cursor")

        play_out([player.through(server) for player in running])
        wins = [win_a_rated_game(restored), first_win.through(server)]

        ended = [wins[0].id, running[0].id, wins[1].id]
        assert [game["id"] for game in north.games("?status=ended")] == ended
        assert [each["game_id"] for each in north.notifications() if each["kind"] == "game_ended"] == ended[
            1::-1
        ]
        # Newer notifications have overtaken that cursor, which must not make it good again.
        assert north.get(f"/v1/me/notifications?after={ahead}").problem == (409, "unknown_cursor")
        gained = sum(each.view()["standings"][0]["rating_change"] for each in wins)
        rating = {"variant": "classic", "rating": 1500 + gained, "games": 2, "wins": 2}
        assert north.get("/v1/me").ok["ratings"] == [rating]
