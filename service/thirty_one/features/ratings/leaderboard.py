"""The leaderboard of one variant."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated
from uuid import UUID

import msgspec

from thirty_one.features.accounts.directory import find_accounts
from thirty_one.features.ratings.storage import best_rated
from thirty_one.infra.paging import Key, Page, first_page, read_cursor
from thirty_one.infra.runtime import Runtime

_Count = Annotated[int, msgspec.Meta(ge=0, lt=2**30)]
# Where a page ended: a rating and an account. Then the rating, rank and number of the last entry shown, so
# that no page has to count the entries above it.
_Cursor = tuple[int, UUID, int, _Count, _Count]


@dataclass(frozen=True)
class Entry:
    rank: int
    account_id: str
    name: str
    rating: int
    games: int


def get_leaderboard(runtime: Runtime, variant: str, limit: int, cursor: str | None) -> Page[Entry]:
    """Best first, without banned accounts. Equal ratings share a rank: 1, 2, 2, 4."""
    after = read_cursor(cursor, _Cursor)

    def entries() -> Iterator[tuple[Key, Entry | None]]:
        last_rating, rank, count = after[2:] if after else (0, 0, 0)
        for batch in best_rated(variant).batches(runtime.database, after and after[:2], limit):
            accounts = find_accounts(runtime.database, (account_id for _, (account_id, _, _) in batch))
            for key, (account_id, rating, games) in batch:
                account, entry = accounts.get(account_id), None
                if account and not account.banned:
                    count += 1
                    last_rating, rank = rating, rank if rank and rating == last_rating else count
                    entry = Entry(rank, account_id, account.name, rating, games)
                yield (*key, last_rating, rank, count), entry

    return first_page(entries(), limit)
