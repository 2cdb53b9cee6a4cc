"""`prune`, `abandon` and `rebuild`."""

from datetime import timedelta
from random import Random

from tests.support.client import play_out
from tests.support.history import endless, store, table_from
from tests.support.postgres import sql
from tests.support.server import Server, run
from thirty_one.engine.events import GameEnded

TABLES = {
    "games": "id",
    "events": "game_id",
    "checkpoints": "game_id",
    "tokens": "game_id",
    "idempotency_keys": "game_id",
}


def rows(url):
    return {
        (table, *row)
        for table, key in TABLES.items()
        for row in sql(url, f"SELECT {key}::text, t::text FROM {table} t")
    }


def test_prune_removes_whole_old_ended_games_and_nothing_else_beside_a_running_server(database):
    with Server(database) as server:
        month = timedelta(days=20)
        long = endless(300, month)
        long.add([GameEnded("operator")])
        old = [long, *(table_from(month, opponents=("human",)).fill().play_out(Random(n)) for n in range(2))]
        old_players = [store(database, table, server)[0] for table in old]
        sql(database, "INSERT INTO idempotency_keys VALUES ('k', 'r', 's', %s)", long.id)
        [still_on, _] = store(database, endless(300, month), server)
        play_out([server.create(rules={"points_to_win": 1})])
        server.post("/v1/games", {"opponents": ["human"]}, {"Idempotency-Key": "0123456789abcdef"}).ok
        before = rows(database)

        assert (
            run("prune", "--older-than", "7 days", "--dry-run", url=database).stdout
            == "Would remove 3 games.\n"
        )
        assert rows(database) == before
        assert run("prune", "--older-than", "7d", "--batch", 2, url=database).stdout == "Removed 3 games.\n"

        assert {table for table, *_ in before - rows(database)} == set(TABLES)
        assert rows(database) == {row for row in before if row[1] not in {table.id for table in old}}
        assert old_players[0].get().problem == (404, "not_found")
        assert still_on.get("?at=280").status == 200


def test_abandon_ends_a_game_by_an_event(server):
    player = server.create()
    stream = player.stream()
    assert run("abandon", player.id.upper(), url=server.database_url).returncode == 0
    *_, last = stream
    assert (last["game"]["status"], last["events"][-1]["reason"]) == ("abandoned", "operator")
    for game_id, words in ((player.id, "over already"), ("0" * 32, "no game")):
        again = run("abandon", game_id, url=server.database_url)
        assert again.returncode == 1 and words in again.stderr


def test_rebuild_gives_back_the_same_views_lobby_and_clocks(database):
    with Server(database) as server:
        finished = server.create(variant="schwimmen", rules={"lives": 1})
        play_out([finished])
        invited = server.create(opponents=["human"])
        players = [
            finished,
            invited,
            server.seated(finished.post("/rematch").ok),
            *server.table(turn_seconds=900),
        ]
        players += [server.create(opponents=["human"], listed=True) for _ in range(3)]
        players += store(database, endless(600), server)

        def all_that_shows():
            views = [
                (each.view(), each.get(f"?at={min(each.view()['version'], 550)}").ok) for each in players
            ]
            clocks = sql(database, "SELECT id, due_at, ended_at FROM games ORDER BY id")
            return (
                views,
                server.get("/v1/games?limit=2").ok,
                server.get(f"/v1/invites/{invited.invite}").ok,
                clocks,
            )

        before = all_that_shows()
        server.stop()
        sql(database, "TRUNCATE games, checkpoints")

        assert run("rebuild", url=database).stdout == "Rebuilt 8 games.\n"

        sql(database, "UPDATE heartbeat SET at = now() + '1 minute'")  # or a slow start would move deadlines
        server.start()
        assert all_that_shows() == before
        assert sql(database, "SELECT version FROM checkpoints ORDER BY 1")[-2:] == [(256,), (512,)]

        # States that another version wrote are passed over, and the log is folded in their place.
        sql(database, r"UPDATE games SET state = '\xff'; UPDATE checkpoints SET state = '\xff'")
        assert all_that_shows() == before

    sql(database, "DELETE FROM events WHERE version = 2 AND game_id = %s", finished.id)
    damaged = run("rebuild", url=database)
    assert "has lost event 2" in damaged.stderr and len(sql(database, "SELECT FROM games")) == 8
