"""Turn clocks and expiry. Every deadline follows from the times of the events."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from thirty_one.engine.events import Act, Event, Knocked
from thirty_one.engine.state import Game, Round
from thirty_one.engine.words import Phase, Player, Status

LONGEST_TURN_SECONDS = 604_800
SECONDS_TO_LOOK_AT_THE_HANDS = 10
LONGEST_WAIT = timedelta(days=1)
LONGEST_SILENCE = timedelta(days=30)
MOST_EVENTS = 50_000


class Outage(NamedTuple):
    """A time in which no server could take a move."""

    began_at: datetime
    ended_at: datetime


def start_turn_clock(before: Game, round: Round) -> Round:
    """Sets how many seconds a turn that has just begun may take. `stamp` turns that into a deadline."""
    if not before.turn_seconds or (before.round and turn_of(before.round) == turn_of(round)):
        return round
    if before.seats[round.turn].player != Player.HUMAN:
        return replace(round, allowance=None, deadline=None)
    extra = 0 if round.number == 1 or round.clock_has_run else SECONDS_TO_LOOK_AT_THE_HANDS
    return replace(round, allowance=before.turn_seconds + extra, deadline=None, clock_has_run=True)


def stamp(game: Game, at: datetime) -> Game:
    """Records when the latest events happened, and sets the deadline of a turn that they began."""
    round = game.round
    if round and not round.turn_began_at:
        due = at + timedelta(seconds=round.allowance) if round.allowance else None
        round = replace(round, turn_began_at=at, deadline=due)
    ended_at = game.ended_at or (at if game.end_reason else None)
    return replace(game, round=round, changed_at=at, created_at=game.created_at or at, ended_at=ended_at)


def turn_of(round: Round) -> tuple[int, int, bool]:
    """Equal for all the moves of one turn, or of one dealer's choice."""
    return round.number, round.turns, round.phase == Phase.CHOOSE


def deadline(game: Game) -> datetime | None:
    return game.round.deadline if game.round and not game.bot_on_turn else None


def without_downtime(game: Game, outages: Iterable[Outage]) -> Game:
    """The game as if its turn had begun later, by all the time that the turn has lost to these outages.

    The outages are in order. The result is for showing and deciding, and is never stored.
    """
    round = game.round
    if not (round and round.turn_began_at):
        return game
    lost = timedelta(0)
    for began, ended in outages:
        if ended > round.turn_began_at and not (round.deadline and round.deadline + lost <= began):
            lost += ended - max(began, round.turn_began_at)
    if not lost:
        return game
    due = round.deadline + lost if round.deadline else None
    return replace(game, round=replace(round, turn_began_at=round.turn_began_at + lost, deadline=due))


def expires_at(game: Game) -> datetime:
    assert game.created_at and game.changed_at
    return (
        game.created_at + LONGEST_WAIT if game.status == Status.WAITING else game.changed_at + LONGEST_SILENCE
    )


def due_at(game: Game) -> datetime | None:
    """When the server must next act on this game of its own accord."""
    if game.over:
        return None
    return game.changed_at if game.bot_on_turn else deadline(game) or expires_at(game)


def as_timed_out(events: list[Event], seat: int) -> list[Event]:
    """Marks one move's events as made by the clock. An unmarked automatic knock would give away a 31."""
    first, *rest = events
    assert isinstance(first, Act)
    if rest and isinstance(rest[0], Knocked) and rest[0].seat == seat:
        rest[0] = replace(rest[0], timed_out=True)
    return [replace(first, timed_out=True), *rest]
