"""Putting games straight into a database: old ones and long ones, which no test can wait for."""

from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any
from uuid import uuid4

from tests.support.client import Client, Player
from tests.support.postgres import sql
from tests.support.table import Table
from thirty_one.engine.setup import Setup
from thirty_one.features.games.storage.append import Change, append_events
from thirty_one.infra.database import Database
from thirty_one.infra.tokens import hashed, new_token
from thirty_one.infra.unit_of_work import UnitOfWork


def table_from(ago: timedelta, **setup: Any) -> Table:
    return Table(Setup(**setup), Random(0).randbytes(32).hex(), str(uuid4()), datetime.now(UTC) - ago)


def append(database: Database, change: Change) -> None:
    """Behind the servers' backs: none of them is notified."""
    unit_of_work = UnitOfWork(database)
    unit_of_work.add(append_events(change))
    unit_of_work.commit()


def store(url: str, table: Table, client: Client) -> list[Player]:
    """Returns its people."""
    database = Database(url)
    try:
        for start in range(0, len(table.log), 250):
            entries = table.log[start : start + 250]
            before = table.games[start - 1] if start else None
            append(database, Change(before, table.games[entries[-1].version - 1], entries, ends_lease=True))
    finally:
        database.close()
    players = []
    for number, seat in enumerate(table.game.seats):
        if seat.since:
            token = new_token()
            query = "INSERT INTO tokens (game_id, hash, seat, since) VALUES (%s, %s, %s, %s)"
            sql(url, query, table.id, hashed(token), number, seat.since)
            players.append(Player(client, table.id, token, {"game": {"you": {"seat": number}}}))
    return players


def endless(events: int, ago: timedelta = timedelta(0)) -> Table:
    """A game between two people that is still on after that many events: they only pass cards round."""
    table = table_from(ago, opponents=("human",), rules={"points_to_win": 99}).fill()
    while table.game.version < events:
        round = table.game.in_play
        hand = [card for card in round.hands[round.turn] if card != round.drawn]
        highest = min(hand, key=lambda card: "AKQJ198765432".index(card[0]))
        table.play("draw_upcard" if round.phase == "draw" else f"discard {highest}")
    return table
