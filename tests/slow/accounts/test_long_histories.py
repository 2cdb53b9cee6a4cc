"""No statement may grow with one account's history. A trigger refuses any that changes too many rows."""

import json

import pytest

from tests.support.accounts import ADMIN_KEY, admin, forfeit, guest, with_seat_token
from tests.support.outbox import wait_until_consumed
from tests.support.patched import patched
from tests.support.postgres import sql
from tests.support.server import Server, run
from tests.support.waiting import eventually
from thirty_one.bootstrap import TABLES
from thirty_one.infra.batches import BATCH

MANY = 2 * BATCH + 500
GUARD = f"""
    CREATE FUNCTION refuse_many() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF (SELECT count(*) FROM changed) > {BATCH} THEN RAISE 'one statement changed too many rows'; END IF;
        RETURN NULL;
    END $$;"""
GUARD += "".join(
    f"""CREATE TRIGGER guard_{change} AFTER {change} ON {table.name} REFERENCING OLD TABLE AS changed
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_many();"""
    for table in TABLES
    for change in ("update", "delete")
)
HISTORY = """
    CREATE TEMPORARY TABLE many AS SELECT n, gen_random_uuid() AS id FROM generate_series(1, {many}) AS n;
    INSERT INTO notifications (id, account_id, game_id, at, from_account_id, kind)
    SELECT extract(epoch FROM now() - interval '1 hour') * 1e6 + 2 * n + side, recipient::uuid, id, now(),
           sender::uuid, 'invited'
    FROM many, (VALUES (0, '{me}', '{other}'), (1, '{other}', '{me}')) AS sides (side, recipient, sender);
    INSERT INTO invitations (account_id, number, game_id, from_account_id) SELECT id, 1, id, '{me}' FROM many;
    INSERT INTO webhooks (account_id, body) SELECT '{me}', '{{}}' FROM many;
    INSERT INTO guest_tokens (hash, account_id) SELECT uuid_send(id), '{me}' FROM many;
    INSERT INTO rated_pairs (one, other) SELECT '{me}', id FROM many;
    INSERT INTO results SELECT n + 100, player::uuid, seat, 1 + (n + seat) % 2, false, 'classic'
    FROM many, (VALUES (0, '{me}'), (1, '{other}')) AS seats (seat, player);
"""
GAMES = """
    CREATE TEMPORARY TABLE many AS SELECT gen_random_uuid() AS copy FROM generate_series(1, {many});
    INSERT INTO events SELECT copy, at, version, format, (body::jsonb - 'invite')::json FROM many, events;
    INSERT INTO tokens SELECT copy, since, seat, hash FROM many, tokens;
    INSERT INTO account_seats (game_id, account_id, since, seat, created_at)
    SELECT copy, account_id, since, seat, created_at FROM many, account_seats;
"""


def rows_naming(url, account):
    queries = (
        f"SELECT '{table.name}' FROM {table.name} WHERE {rows.column} = '{account.id}'"
        for table in TABLES
        for rows in table.accounts
    )
    return {table for (table,) in sql(url, " UNION ".join(queries))}


@pytest.mark.parametrize("request_seconds", ["10", "0"], ids=["by the request", "by the background job"])
def test_a_long_history_is_exported_whole_and_erased_in_batches(database, request_seconds):
    command = (*patched("features.accounts.cleanup", CLEANUP_SECONDS=request_seconds), "serve")
    with Server(database, command=command) as server:
        me, other = guest(server), guest(server)
        forfeit(me, other)
        wait_until_consumed(database)
        sql(database, HISTORY.format(many=MANY, me=me.id, other=other.id) + GUARD)
        export = me.get("/v1/me/export").ok
        assert len(export["ratings"]["results"]) - 1 == len(export["invitations"]["sent"]) == MANY
        assert len({json.dumps(each) for each in export["notifications"]["notifications"]}) > MANY

        assert me.ask("DELETE", "/v1/me/tokens").status == me.ask("DELETE", "/v1/me").status == 204
        eventually(lambda: rows_naming(database, me) == set())
        assert sql(database, "SELECT count(DISTINCT player_id) FROM results") == [(2,)]
        assert '"error"' not in server.log


def test_a_rebuild_in_the_middle_of_an_erasure_gives_the_opponent_the_same_rating(database):
    with Server(database) as server:
        me, other = guest(server), guest(server)
        for _ in range(3):
            forfeit(me, other)
        wait_until_consumed(database)
    ratings = "SELECT mu, sigma, games FROM ratings WHERE account_id = %s"
    before = sql(database, ratings, other.id)
    half_way = """WITH new AS (INSERT INTO results_being_erased (account_id) VALUES (%s) RETURNING *)
                  UPDATE results SET player_id = new.player_id, erased = true FROM new
                  WHERE results.player_id = account_id AND game_number = 1"""
    sql(database, half_way, me.id)
    assert run("rebuild", url=database).returncode == 0
    assert sql(database, ratings, other.id) == before and not sql(database, ratings, me.id)


def test_an_account_in_very_many_games_is_locked_out_and_listed_in_batches(database):
    with Server(database, admin_keys=ADMIN_KEY) as server:
        me = guest(server)
        seat = with_seat_token(me.create(opponents=["human"]))
        server.kill()
        sql(database, GAMES.format(many=BATCH + 100))
        assert run("rebuild", url=database).returncode == 0
        sql(database, GUARD)
        server.start()
        assert me.ask("DELETE", "/v1/me/tokens").status == 204
        assert seat.get().problem == (401, "bad_token")
        assert sql(database, "SELECT DISTINCT revision FROM games") == [(1,)]
        assert len(admin(server).get(f"/v1/admin/games?account_id={me.id}").ok["games"]) == 20
        assert len(me.get("/v1/me/export").ok["games"]["seats"]) == BATCH + 101
