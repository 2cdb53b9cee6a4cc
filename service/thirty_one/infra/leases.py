"""Sharing work among processes: one takes a row for a while, and any other may once that time has run out."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from thirty_one.infra.connection import Row
from thirty_one.infra.database import Database


class Share(NamedTuple):
    """Which of the due rows to take. Those that have been due longest go first."""

    most: int = 1
    where: str = "true"
    newest_first: bool = False


@dataclass(frozen=True)
class Lease:
    """It is committed at once, so no lock is held during the work, and a dead process holds nothing up."""

    table: str
    key: str
    due_at: str
    """The column with the time from which a row may be taken. Null means that it has no work."""
    duration: timedelta
    skips_locked: bool = True
    """If not, a process that gets nothing knows that whoever took the row has committed that."""

    def take(
        self,
        database: Database,
        shares: Sequence[Share] = (Share(),),
        returning: str = "true",
        assign: str | None = None,
        **parameters: Any,
    ) -> list[Row]:
        """`assign` sets other columns of the rows that are taken."""
        skip = "SKIP LOCKED" if self.skips_locked else ""
        keys = " || ".join(
            f"""ARRAY(SELECT {self.key} FROM {self.table} WHERE {self.due_at} <= now() AND {share.where}
                      ORDER BY {self.due_at} {"DESC" if share.newest_first else "ASC"}
                      LIMIT %(most_{place})s::int FOR NO KEY UPDATE {skip})"""
            for place, share in enumerate(shares)
        )
        parameters |= {f"most_{place}": share.most for place, share in enumerate(shares)}
        return database.rows(
            f"""UPDATE {self.table} SET {self.due_at} = now() + %(duration)s{f", {assign}" if assign else ""}
                WHERE {self.key} = ANY ({keys}) RETURNING {returning}""",
            {"duration": self.duration, **parameters},
        )

    def end(self, database: Database, key: object, after: timedelta = timedelta(0)) -> None:
        """Ends the lease now, or after that time. The work stays due."""
        database.rows(
            f"""UPDATE {self.table} SET {self.due_at} = now() + %s
                WHERE {self.key} = %s AND {self.due_at} IS NOT NULL""",
            (after, key),
        )
