"""Sitting down, starting and getting up."""

from thirty_one.game.dealer import carry_on
from thirty_one.game.events import Event, GameEnded, Joined, Left, Occupant, Started
from thirty_one.game.evolve import bot_name, evolve
from thirty_one.game.refusal import Refusal
from thirty_one.game.state import Game
from thirty_one.game.variants import VARIANTS

STAND_IN = "basic"  # plays for a person who has left, or whose time is up


def occupant(seat: int, player: str, name: str | None = None) -> Occupant:
    if player in ("open", "closed"):
        return Occupant(seat, player)
    return Occupant(seat, player, name or (f"Player {seat + 1}" if player == "human" else bot_name(player)))


def check_waiting(game: Game) -> None:
    if game.status == "abandoned":
        raise Refusal("game_not_running", "This game was abandoned. Create a new one, or join another.")
    if game.status != "waiting":
        detail = "This game has started and has no open seat. You can still watch it."
        raise Refusal("already_started", detail, game_id=game.id)


def lowest_open_seat(game: Game) -> int:
    check_waiting(game)
    return [seat.player for seat in game.seats].index("open")


def join(game: Game, seat: int, name: str | None, entropy: str | None) -> list[Event]:
    check_waiting(game)
    assert game.seats[seat].player == "open"
    joined = Joined(seat, occupant(seat, "human", name).name or "", "human", entropy or None)
    return [joined, *start_if_full(evolve(game, joined))]


def start_if_full(game: Game) -> list[Event]:
    return [] if any(seat.player == "open" for seat in game.seats) else start(game, None)


def start(game: Game, bot: str | None) -> list[Event]:
    """Gives the open seats to `bot`, or closes them, and deals."""
    check_waiting(game)
    seats = tuple(
        occupant(number, (bot or "closed") if seat.player == "open" else seat.player, seat.name)
        for number, seat in enumerate(game.seats)
    )
    if sum(each.player != "closed" for each in seats) < VARIANTS[game.variant].min_seats:
        raise Refusal("too_few_players", "Nobody else has sat down. Wait for a player, or name a bot.")
    return [Started(seats), *carry_on(evolve(game, Started(seats)))]


def leave(game: Game, seat: int) -> list[Event]:
    if game.over:
        return []
    waiting = game.status == "waiting"
    left = Left(seat, game.seats[seat].name or "", "open" if waiting else STAND_IN)
    last_person = sum(each.player == "human" for each in game.seats) == 1
    return [left, GameEnded("deserted")] if last_person or (waiting and seat == game.host) else [left]
