"""Who has lately had a rated game with whom. It is written when a game starts, so it never lags."""

from datetime import timedelta

from thirty_one.infra.database import Database, Transaction
from thirty_one.infra.unit_of_work import Statement

WINDOW = timedelta(days=1)


def most_games_together(database: Database, account_ids: list[str]) -> int:
    """Of any two of them."""
    rows = database.rows(
        """SELECT count(*) FROM rated_pairs
           WHERE one = ANY (%(ids)s::uuid[]) AND other = ANY (%(ids)s::uuid[]) AND at > now() - %(window)s
           GROUP BY one, other""",
        {"ids": account_ids, "window": WINDOW},
    )
    return max((count for (count,) in rows), default=0)


def insert_pairs(account_ids: list[str]) -> Statement:
    return Statement(
        """INSERT INTO rated_pairs (one, other)
           SELECT one, other FROM unnest(%(ids)s::uuid[]) AS one, unnest(%(ids)s::uuid[]) AS other
           WHERE one < other""",
        {"ids": account_ids},
    )


def delete_for_accounts(transaction: Transaction, account_ids: list[str]) -> None:
    query = "DELETE FROM rated_pairs WHERE one = ANY (%(ids)s::uuid[]) OR other = ANY (%(ids)s::uuid[])"
    transaction.rows(query, {"ids": account_ids})


def delete_old(database: Database) -> None:
    database.delete_in_batches("rated_pairs", "at <= now() - %s", (WINDOW,))
