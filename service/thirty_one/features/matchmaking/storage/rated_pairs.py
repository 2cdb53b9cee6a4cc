"""Who has lately had a rated game with whom. It is written when a game starts, so it never lags."""

from thirty_one.infra.database import Database
from thirty_one.infra.unit_of_work import Statement

EXPIRED = "at <= now() - interval '24 h'"


def most_games_together(database: Database, account_ids: list[str]) -> int:
    """Of any two of them."""
    rows = database.rows(
        f"""SELECT count(*) FROM rated_pairs
           WHERE one = ANY (%(ids)s::uuid[]) AND other = ANY (%(ids)s::uuid[]) AND NOT {EXPIRED}
           GROUP BY one, other""",
        {"ids": account_ids},
    )
    return max((count for (count,) in rows), default=0)


def insert_pairs(account_ids: list[str], game_id: str) -> Statement:
    return Statement(
        """INSERT INTO rated_pairs (one, other, game_id)
           SELECT one, other, %(game)s::uuid
           FROM unnest(%(ids)s::uuid[]) AS one, unnest(%(ids)s::uuid[]) AS other WHERE one < other""",
        {"ids": account_ids, "game": game_id},
    )


def delete_for_game(account_ids: list[str], game_id: str) -> Statement:
    sql = "DELETE FROM rated_pairs WHERE one = ANY (%s::uuid[]) AND game_id = %s::uuid"
    return Statement(sql, (account_ids, game_id))
