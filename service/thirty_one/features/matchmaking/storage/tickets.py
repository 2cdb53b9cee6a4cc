"""The tickets. A searching one that has expired counts as gone, whether or not it has been deleted yet."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from thirty_one.features.games.matched_games import MatchTerms
from thirty_one.features.matchmaking.grouping import Group, SearchingTicket
from thirty_one.infra.database import Database, Queryable, Transaction
from thirty_one.infra.unit_of_work import Statement

LIFETIME = timedelta(seconds=30)  # from the last call, or the end of the last wait

_IS_SEARCHING = "game_id IS NULL AND expires_at > now()"
_TAKES_BOTS = "coalesce(created_at + make_interval(secs => bot_after_seconds) <= now(), false)"


@dataclass(frozen=True)
class Ticket:
    game_id: str | None

    @property
    def status(self) -> str:
        return "matched" if self.game_id else "searching"


def renew(database: Database, account_id: str) -> Ticket | None:
    """The account's ticket, which then has its whole lifetime again."""
    rows = database.rows(
        """UPDATE match_tickets SET expires_at = now() + %s
           WHERE account_id = %s::uuid AND (game_id IS NOT NULL OR expires_at > now())
           RETURNING game_id::text""",
        (LIFETIME, account_id),
    )
    return Ticket(*rows[0]) if rows else None


def put(
    database: Database, account_id: str, terms: MatchTerms, bot_after_seconds: int | None, rating: int
) -> bool:
    """A searching ticket keeps its place. False if there is a matched one, which is left as it is."""
    rows = database.rows(
        """INSERT INTO match_tickets AS old
               (account_id, variant, seats, points_to_win, bot_after_seconds, rating, expires_at)
           VALUES (%s::uuid, %s, %s, %s, %s, %s, now() + %s)
           ON CONFLICT (account_id) DO UPDATE
           SET variant = excluded.variant, seats = excluded.seats, points_to_win = excluded.points_to_win,
               bot_after_seconds = excluded.bot_after_seconds, rating = excluded.rating,
               expires_at = excluded.expires_at,
               created_at = CASE WHEN old.expires_at > now() THEN old.created_at ELSE now() END
           WHERE old.game_id IS NULL RETURNING true""",
        (account_id, *terms, bot_after_seconds, rating, LIFETIME),
    )
    return bool(rows)


def delete(database: Queryable, account_id: str, game_id: str | None) -> bool:
    """Only if it is matched to that game or, for None, is not matched."""
    query = """DELETE FROM match_tickets WHERE account_id = %s::uuid AND game_id IS NOT DISTINCT FROM %s::uuid
               RETURNING true"""
    return bool(database.rows(query, (account_id, game_id)))


def anyone_is_searching(database: Database) -> bool:
    return bool(database.rows(f"SELECT true FROM match_tickets WHERE {_IS_SEARCHING} LIMIT 1"))


def searching(database: Database) -> Iterator[tuple[MatchTerms, SearchingTicket]]:
    rows = database.rows(
        f"""SELECT variant, seats, points_to_win, account_id::text, rating,
                   date_part('epoch', now() - created_at), {_TAKES_BOTS}
            FROM match_tickets WHERE {_IS_SEARCHING}"""
    )
    return ((MatchTerms(*row[:3]), SearchingTicket(*row[3:])) for row in rows)


def claim(group: Group, game_id: str) -> Statement:
    """It conflicts unless all of them are still searching, on the same terms."""
    return Statement(
        f"""WITH claimed AS (
                UPDATE match_tickets SET game_id = %s::uuid WHERE account_id IN (
                    SELECT account_id FROM match_tickets
                    WHERE account_id = ANY (%s::uuid[]) AND {_IS_SEARCHING} AND (NOT %s OR {_TAKES_BOTS})
                      AND variant = %s AND seats = %s AND points_to_win IS NOT DISTINCT FROM %s::smallint
                    ORDER BY account_id FOR UPDATE)
                RETURNING true)
            SELECT true FROM claimed HAVING count(*) = %s""",
        (
            game_id,
            [each.account_id for each in group.tickets],
            group.is_after_bot_wait,
            *group.terms,
            len(group.tickets),
        ),
        must_return_a_row=True,
    )


def renew_watched(database: Database, account_ids: list[str]) -> list[str]:
    """Renews those that have used a third of their lifetime. Returns the accounts that are not searching."""
    # IS TRUE makes Postgres hash the watched ids. After a rush, its statistics still say that the table is
    # nearly empty, and it would plan a join that compares every ticket with every id.
    rows = database.rows(
        f"""WITH watched AS (SELECT unnest(string_to_array(%(ids)s, ' ')::uuid[]) AS account_id),
                 renewed AS (
                     UPDATE match_tickets SET expires_at = now() + %(lifetime)s WHERE ctid = ANY (ARRAY(
                         SELECT ctid FROM match_tickets
                         WHERE (account_id IN (TABLE watched)) IS TRUE AND {_IS_SEARCHING}
                           AND expires_at < now() + %(lifetime)s * 2 / 3
                         FOR UPDATE SKIP LOCKED)))
            SELECT account_id::text FROM (
                TABLE watched EXCEPT SELECT account_id FROM match_tickets WHERE {_IS_SEARCHING}) AS others""",
        {"ids": " ".join(account_ids), "lifetime": LIFETIME},
    )
    return [account_id for (account_id,) in rows]


def delete_for_games(transaction: Transaction, game_ids: list[str]) -> None:
    transaction.rows("DELETE FROM match_tickets WHERE game_id = ANY (%s::uuid[])", (game_ids,))


def delete_for_accounts(transaction: Transaction, account_ids: list[str]) -> None:
    transaction.rows("DELETE FROM match_tickets WHERE account_id = ANY (%s::uuid[])", (account_ids,))


def delete_expired(database: Database) -> None:
    database.delete_in_batches("match_tickets", "game_id IS NULL AND expires_at <= now()")


def count_searching(database: Database) -> int:
    count: int = database.rows(f"SELECT count(*) FROM match_tickets WHERE {_IS_SEARCHING}")[0][0]
    return count
