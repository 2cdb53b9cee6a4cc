"""The SQL of ratings. Only the outbox's one reader writes here, so games are rated one after another."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import msgspec

from thirty_one.features.ratings.model import Result, Skill, SkillKey, apply_results
from thirty_one.infra.connecting import Connection
from thirty_one.infra.database import Queryable, Transaction

LEADERBOARD_GAMES = 5  # the migration's index has this number too


class RatedAccount(NamedTuple):
    rating: int
    account_id: str
    games: int


def next_game_number(transaction: Transaction) -> int:
    number: int = transaction.rows("SELECT coalesce(max(game_number), 0) + 1 FROM results")[0][0]
    return number


def insert_results(transaction: Transaction, results: Iterable[Result]) -> None:
    transaction.rows(
        "INSERT INTO results SELECT * FROM json_populate_recordset(NULL::results, %s::json)",
        (msgspec.json.encode([each._asdict() for each in results]).decode(),),
    )


def read_skills(database: Queryable, account_ids: Iterable[str]) -> dict[SkillKey, Skill]:
    rows = database.rows(
        """SELECT account_id::text, variant, mu, sigma, games, wins FROM ratings
           WHERE account_id = ANY (%s::uuid[]) ORDER BY variant""",
        (list(account_ids),),
    )
    return {(account_id, variant): Skill(*skill) for account_id, variant, *skill in rows}


def write_skills(transaction: Transaction, skills: Mapping[SkillKey, Skill]) -> None:
    rows = [
        {"account_id": account_id, "variant": variant, "rating": skill.rating, **vars(skill)}
        for (account_id, variant), skill in skills.items()
    ]
    transaction.rows(
        """INSERT INTO ratings SELECT * FROM json_populate_recordset(NULL::ratings, %s::json)
           ON CONFLICT (account_id, variant) DO UPDATE SET (mu, sigma, rating, games, wins) =
               (excluded.mu, excluded.sigma, excluded.rating, excluded.games, excluded.wins)""",
        (msgspec.json.encode(rows).decode(),),
    )


def best_rated(
    database: Queryable, variant: str, below: tuple[int, str] | None, limit: int
) -> list[RatedAccount]:
    """`below` is a rating and an account's id."""
    condition = "(rating, account_id) < (%s::int, %s::uuid)" if below else "true"
    rows = database.rows(
        f"""SELECT rating, account_id::text, games FROM ratings
            WHERE variant = %s AND games >= {LEADERBOARD_GAMES} AND {condition}
            ORDER BY rating DESC, ratings.account_id DESC LIMIT %s""",
        (variant, *(below or ()), limit),
    )
    return [RatedAccount(*row) for row in rows]


def erase(transaction: Transaction, account_id: str, anonymous_id: str) -> None:
    """Its results stay together under the new id, because its opponents' ratings follow from its own."""
    transaction.rows("DELETE FROM ratings WHERE account_id = %s::uuid", (account_id,))
    transaction.rows(
        "UPDATE results SET player_id = %s::uuid, erased = true WHERE player_id = %s::uuid AND NOT erased",
        (anonymous_id, account_id),
    )


def replay_all_results(connection: Connection) -> None:
    """Fills `ratings`."""
    skills, erased_ids = dict[SkillKey, Skill](), set[str]()
    with connection.cursor("all_results") as rows:
        rows.itersize = 5000
        rows.execute(
            "SELECT game_number, seat, player_id::text, place, erased, variant FROM results ORDER BY 1, 2"
        )
        for _, its_rows in groupby(rows, itemgetter(0)):
            results = [Result(*row) for row in its_rows]
            apply_results(skills, results)
            erased_ids.update(each.player_id for each in results if each.erased)
    statement = "COPY ratings (account_id, variant, mu, sigma, rating, games, wins) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        for (player_id, variant), skill in skills.items():
            if player_id not in erased_ids:
                copy.write_row(
                    (player_id, variant, skill.mu, skill.sigma, skill.rating, skill.games, skill.wins)
                )
