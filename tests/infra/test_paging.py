from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime
from random import Random
from uuid import UUID

import pytest

from tests.support.postgres import sql
from thirty_one.errors import Refusal
from thirty_one.features.notifications.reading import Cursor
from thirty_one.infra.database import Database
from thirty_one.infra.paging import MOST_SCANNED, Listing, TimeAndId, first_page, read_cursor, write_cursor

KEY = (datetime(2027, 1, 31, 20, 31, 0, 123456, UTC), UUID(int=31))


@pytest.mark.parametrize(
    ("read", "write", "valid"),
    [(lambda text: read_cursor(text, TimeAndId), write_cursor, KEY), (Cursor.read, str, Cursor(31, 2**50))],
)
def test_a_garbled_cursor_is_read_or_refused_and_what_is_read_comes_back_the_same(read, write, valid):
    assert read(write(valid)) == valid
    chance, were_read = Random(14), 0
    for _ in range(2000):
        raw = bytearray(urlsafe_b64decode(write(valid) + "=="))
        for _ in range(chance.randrange(3)):
            raw[chance.randrange(len(raw))] = chance.choice((0, 255, chance.randrange(256)))
        text = urlsafe_b64encode(raw[: chance.choice((3, 99, 99))]).decode()
        try:
            cursor = read(text + chance.choice(("", "", "", "é", "\0", "A")))
        except Refusal as refusal:
            assert refusal.code == "invalid_request"
        else:
            assert read(write(cursor)) == cursor
            were_read += 1
    assert 50 < were_read < 1950


@pytest.mark.parametrize("descending", [False, True])
def test_pages_of_any_size_give_each_row_once_and_in_order(database, descending):
    sql(database, "CREATE TABLE things AS SELECT n / 7 AS a, n AS b FROM generate_series(1, 500) AS n")
    listing, pool = Listing("b", "things WHERE true", ("a", "b"), descending=descending), Database(database)
    try:
        for limit in (1, 7, 100, 333):
            found, cursor = [], ""
            while cursor is not None:
                rows = listing.rows(pool, read_cursor(cursor, tuple[int, int]), limit)
                items, cursor = first_page(((key, b if b % 5 == 0 else None) for key, (b,) in rows), limit)
                assert len(items) == limit or cursor is None
                found += items
            assert found == sorted(range(5, 501, 5), reverse=descending)
    finally:
        pool.close()


def test_a_page_ends_short_rather_than_look_at_too_many():
    entries = (((number,), None) for number in range(10 * MOST_SCANNED))
    assert first_page(entries, 5) == ([], write_cursor((MOST_SCANNED - 1,)))
