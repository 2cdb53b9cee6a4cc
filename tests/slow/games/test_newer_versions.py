"""Games that a later version of the server has written, as this one meets them during a roll-out."""

import json

import pytest

from tests.support.postgres import sql
from tests.support.server import Server, run

JOINED = {"kind": "joined", "seat": 1, "name": "South", "player": "human"}


@pytest.fixture(scope="module")
def older(postgres):
    with Server(postgres.new_database()) as server:
        sql(server.database_url, "INSERT INTO migrations VALUES ('9999_of_the_newer_version')")
        yield server


def listed(server):
    return server.create(opponents=["human", "human"], listed=True)


def lobby(server):
    ids, page = [], {"next": ""}
    while "next" in page:
        page = server.get(f"/v1/games?limit=1&cursor={page['next']}").ok
        ids += [game["id"] for game in page["games"]]
    return ids


def write_as_a_newer_version(player, version, format, event):
    url = player.client.database_url
    sql(url, "DELETE FROM events WHERE game_id = %s AND version = %s", player.id, version)
    sql(
        url,
        "INSERT INTO events VALUES (%s, now(), %s, %s, %s)",
        player.id,
        version,
        format,
        json.dumps(event),
    )
    sql(url, r"UPDATE games SET version = %s, state = '\xff' WHERE id = %s", version, player.id)


@pytest.mark.parametrize(
    ("version", "format", "fields"),
    [
        (2, 99, {}),
        (2, 1, {"kind": "chatted"}),
        (2, 1, {"avatar": "owl"}),
        (2, 1, {"player": "grandmaster"}),
        (1, 1, {"variant": "whist"}),
        (1, 1, {"rules_version": 99}),
        (1, 1, {"shuffle_version": 99}),
    ],
)
def test_its_game_gets_503_and_the_lobby_goes_on_without_it(older, version, format, fields):
    before, newer, after = listed(older), listed(older), listed(older)
    [(created,)] = sql(older.database_url, "SELECT body FROM events WHERE game_id = %s", newer.id)
    write_as_a_newer_version(newer, version, format, (created if version == 1 else JOINED) | fields)

    for answer in (
        newer.get(),
        newer.get("/events"),
        newer.spectator.get("/stream"),
        newer.post("/start", {"bot": "basic"}),
        newer.post("/leave"),
        older.get(f"/v1/invites/{newer.invite}"),
        older.post("/v1/seats", {"invite": newer.invite}),
    ):
        assert (answer.problem, answer.headers["Retry-After"]) == ((503, "upgrade_in_progress"), "1")
    assert lobby(older)[:2] == [after.id, before.id]
    assert '"error"' not in older.log


def test_without_a_newer_version_such_an_event_is_damage_and_so_is_a_missing_one(database):
    with Server(database) as server:
        garbled, with_a_gap = listed(server), listed(server)
        write_as_a_newer_version(garbled, 2, 1, {"kind": "joimed"})
        write_as_a_newer_version(with_a_gap, 3, 1, JOINED)
        for game in (garbled, with_a_gap):
            assert game.get().problem == game.get("/events").problem == (500, "damaged_game")
            assert any("damaged or missing" in line and game.id in line for line in server.log.splitlines())
        assert lobby(server) == []


def test_rebuild_refuses_such_a_game_and_changes_nothing(database):
    with Server(database) as server:
        write_as_a_newer_version(listed(server), 2, 99, JOINED)
    assert "newer version" in run("rebuild", url=database).stderr
    assert sql(database, "SELECT version FROM games") == [(2,)]
