"""Accounts in bulk, put straight into the database."""

from uuid import uuid4

from benchmarks.server import Server
from tests.support.accounts import Account
from tests.support.postgres import sql
from thirty_one.features.accounts.authentication import SESSION_PREFIX
from thirty_one.infra.tokens import hashed

_INSERT = """
WITH new AS (SELECT * FROM unnest(%s::uuid[], %s::bytea[]) WITH ORDINALITY AS new (id, hash, n)),
tokens AS (INSERT INTO guest_tokens (hash, account_id) SELECT hash, id FROM new)
INSERT INTO accounts (id, created_at, name, folded_name)
SELECT id, now() - n * interval '1 s', 'Guest ' || n, 'guest ' || n FROM new
"""
_SEAT = """
INSERT INTO account_seats (game_id, account_id, created_at, ended_at, since, seat)
SELECT game_id, account_id, created_at, ended_at, since, seat
FROM unnest(%s::uuid[], %s::uuid[]) AS seated (game_id, account_id)
JOIN games ON id = game_id JOIN tokens USING (game_id) WHERE seat = %s
"""


def seat_accounts(server: Server, game_ids: list[str], account_ids: list[str], seat: int) -> None:
    sql(str(server.database_url), _SEAT, game_ids, account_ids, seat)


def guests(server: Server, count: int) -> list[Account]:
    made = [Account(server, str(uuid4()), SESSION_PREFIX + uuid4().hex) for _ in range(count)]
    sql(str(server.database_url), _INSERT, [each.id for each in made], [hashed(each.token) for each in made])
    return made
