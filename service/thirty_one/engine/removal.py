"""Getting past a person who does not play: by the clock, by `forfeit_after`, or by a kick."""

from datetime import datetime, timedelta

from thirty_one.engine.clock import as_timed_out
from thirty_one.engine.events import Event
from thirty_one.engine.evolve import fold
from thirty_one.engine.seating import leave
from thirty_one.engine.state import Game
from thirty_one.engine.words import LeaveReason, Player, Status
from thirty_one.errors import FieldReason, Refusal, invalid

KICK_AFTER = timedelta(minutes=2)  # on turn, in a game with no clock


def time_out(game: Game, move_events: list[Event]) -> list[Event]:
    """The clock's move for the seat on turn, and then its person's removal if they have missed too many."""
    seat = game.in_play.turn
    events = as_timed_out(move_events, seat)
    if game.forfeit_after:
        after = fold(game, events)
        is_first_turn = game.forfeit_first_turn and not after.seats[seat].has_played
        if after.seats[seat].missed_turns >= (1 if is_first_turn else game.forfeit_after):
            return events + leave(after, seat, LeaveReason.ABSENT)
    return events


def kick(game: Game, by: int, seat: int, now: datetime) -> list[Event]:
    if game.over:
        raise Refusal("game_not_running", f"The game is over: it is {game.status}.")
    if game.matched:
        raise Refusal("too_early", "In a matched game only the clock removes a person, for missed turns.")
    if game.status == Status.WAITING and by != game.host:
        raise Refusal(
            "not_host", f"Before the start only the host, in seat {game.host}, can remove a person."
        )
    if seat == by:
        raise invalid("seat", FieldReason.NOT_ALLOWED, "This is your own seat. To go, leave the game.")
    if seat >= len(game.seats) or game.seats[seat].player != Player.HUMAN:
        raise invalid("seat", FieldReason.NOT_ALLOWED, f"No person has seat {seat}.")
    if game.status == Status.PLAYING and not _is_holding_up_the_game(game, seat, now):
        condition = "has missed their last turn" if game.turn_seconds else "has been on turn for 2 minutes"
        raise Refusal("too_early", f"In play you can remove only a person who {condition}.")
    return leave(game, seat, LeaveReason.KICKED)


def _is_holding_up_the_game(game: Game, seat: int, now: datetime) -> bool:
    if game.turn_seconds:
        return game.seats[seat].missed_turns > 0
    round = game.in_play
    return round.turn == seat and now - (round.turn_began_at or now) >= KICK_AFTER
