"""Who has lately left, or been absent from, a game that was then void."""

from thirty_one.infra.database import Database
from thirty_one.infra.unit_of_work import Statement

MOST = 3  # in an hour. The last of them begins a pause
EXPIRED = "at < now() - interval '70 minutes'"


def insert(account_ids: list[str], game_id: str) -> Statement:
    sql = "INSERT INTO void_games (account_id, game_id) SELECT unnest(%s::uuid[]), %s::uuid"
    return Statement(sql, (account_ids, game_id))


def seconds_of_pause(database: Database, account_id: str) -> float:
    """How long the account must wait before it searches again. It is 0 or less if it need not."""
    rows = database.rows(
        f"""SELECT date_part('epoch', max(at) + interval '10 minutes' - now())
            FROM (SELECT at FROM void_games WHERE account_id = %s::uuid
                  ORDER BY at DESC LIMIT {MOST}) AS latest
            HAVING count(*) = {MOST} AND max(at) - min(at) <= interval '1 hour'""",
        (account_id,),
    )
    return rows[0][0] if rows else 0
