"""Reading a list of any length in order, and cutting it into pages that a client follows by a cursor."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar
from uuid import UUID

import msgspec

from thirty_one.errors import FieldReason, Refusal, invalid
from thirty_one.infra.connection import Row
from thirty_one.infra.database import Queryable

T = TypeVar("T")

Key = tuple[Any, ...]  # an item's place in its list
TimeAndId = tuple[datetime, UUID]

MOST_SCANNED = 2000
_LARGEST_BATCH = 200


@dataclass(frozen=True)
class Listing:
    """A query that is read in batches. Each begins after the last key of the one before, so it needs no
    OFFSET, and skips nothing when rows come and go meanwhile."""

    columns: str
    source: str
    """What follows FROM, up to the end of its WHERE."""
    order: tuple[str, ...]
    """The expressions that make the key. Of several rows with one key, only one is read."""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    descending: bool = False

    def rows(
        self, database: Queryable, after: Key | None = None, limit: int = _LARGEST_BATCH
    ) -> Iterator[tuple[Key, Row]]:
        """One query is enough for a page of `limit` items."""
        return chain.from_iterable(self.batches(database, after, limit))

    def batches(
        self, database: Queryable, after: Key | None = None, limit: int = _LARGEST_BATCH
    ) -> Iterator[list[tuple[Key, Row]]]:
        width, size = len(self.order), limit + 1  # the one more shows whether there is a next page
        while True:
            values = {f"after_{place}": value for place, value in enumerate(after or ())}
            rows = database.rows(self._query(values), {**self.parameters, **values, "size": size})
            yield [(row[:width], row[width:]) for row in rows]
            if len(rows) < size:
                return
            after, size = rows[-1][:width], _LARGEST_BATCH

    def _query(self, after: Iterable[str]) -> str:
        key, beyond = ", ".join(self.order), ", ".join(f"%({name})s" for name in after)
        sign, direction = ("<", "DESC") if self.descending else (">", "ASC")
        # By number, since a name in ORDER BY could mean one of `columns`.
        places = [str(place) for place in range(1, len(self.order) + 1)]
        return f"""SELECT DISTINCT ON ({", ".join(places)}) {key}, {self.columns}
                   FROM {self.source} {f"AND ({key}) {sign} ({beyond})" if beyond else ""}
                   ORDER BY {", ".join(f"{place} {direction}" for place in places)} LIMIT %(size)s"""


class Page(NamedTuple, Generic[T]):
    items: list[T]
    next: str | None


def first_page(entries: Iterable[tuple[Key, T | None]], limit: int) -> Page[T]:
    """None stands for an item that is left out. After very many of those, a short page has a `next`."""
    items, last = list[T](), Key()
    for scanned, (key, item) in enumerate(entries):
        if scanned == MOST_SCANNED or (item is not None and len(items) == limit):
            return Page(items, write_cursor(last))
        if item is not None:
            items.append(item)
        last = key
    return Page(items, None)


def write_cursor(key: Key) -> str:
    return urlsafe_b64encode(msgspec.msgpack.encode(key)).decode().rstrip("=")


def read_cursor(cursor: str | None, kind: object) -> Key | None:
    """`kind` is the type of the list's keys."""
    try:
        key: Key | None = (
            msgspec.msgpack.decode(urlsafe_b64decode(cursor + "=="), type=kind) if cursor else None
        )
    except (ValueError, OverflowError, msgspec.DecodeError):
        raise bad_cursor() from None
    return key


def bad_cursor(parameter: str = "cursor") -> Refusal:
    return invalid(parameter, FieldReason.INVALID, "Send the `next` of the page before, unchanged.")
