"""One game among bots."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from msgspec.structs import replace

from thirty_one.bots.arena.entrants import ArenaError, described
from thirty_one.bots.levels import LEVELS, REMEMBERING
from thirty_one.bots.seat import MEMORY, Bot, ask
from thirty_one.engine.decide import decide, legal_moves
from thirty_one.engine.events import Entry, Event, Occupant, RoundEnded
from thirty_one.engine.evolve import begin, evolve
from thirty_one.engine.moves import Move
from thirty_one.engine.seating import start_if_full
from thirty_one.engine.seen import SeenEvent, seen
from thirty_one.engine.setup import Setup, create
from thirty_one.engine.shuffle import seed_from_text
from thirty_one.engine.state import Game
from thirty_one.engine.words import Player
from thirty_one.errors import Refusal

_NO_TIME = datetime.fromtimestamp(0, UTC)


def play(
    variant: str, rules: Mapping[str, Any], seated: Sequence[tuple[str, Bot]], seed: str
) -> Iterator[Game]:
    """The game after each round. `seated` has each seat's name and bot."""
    setup = Setup(opponents=(Player.BASIC,) * (len(seated) - 1), variant=variant, rules=rules)
    seats = tuple(Occupant(seat, Player.ARENA_BOT, f"Bot {seat + 1}") for seat in range(len(seated)))
    created = replace(create(setup, seed_from_text(seed)), seats=seats)
    forgetful = [bot for level, bot in LEVELS.items() if level not in REMEMBERING]
    memories: dict[int, deque[SeenEvent]] = {
        seat: deque([seen(Entry(1, _NO_TIME, created), seat)], MEMORY)
        for seat, (_, bot) in enumerate(seated)
        if bot not in forgetful
    }
    game = begin("arena", created)
    events = start_if_full(game)
    while True:
        for event in events:
            for seat, memory in memories.items():
                memory.append(seen(Entry(game.version + 1, _NO_TIME, event), seat))
            game = evolve(game, event)
            if isinstance(event, RoundEnded):
                yield game
        if game.over:
            return
        seat = game.in_play.turn
        events = _turn(game, *seated[seat], list(memories.get(seat, ())))


def _turn(game: Game, name: str, bot: Bot, memory: Sequence[SeenEvent]) -> list[Event]:
    try:
        move: object = ask(bot, game, memory)
    except (Exception, SystemExit) as error:
        raise _fault(game, f"{name} raised {described(error)}") from error
    if not isinstance(move, Move):
        raise _fault(game, f"{name} returned {move!r}, which is not a Move. Return one of view.legal_moves.")
    try:
        return decide(game, game.in_play.turn, move)
    except Refusal as refusal:
        raise _fault(game, f"{name} made an illegal move, {move!r}. {refusal.detail}") from None


def _fault(game: Game, what: str) -> ArenaError:
    round = game.in_play
    return ArenaError(
        f"{what}\nIt held {' '.join(round.hands[round.turn])} in round {round.number}."
        f" Its legal moves were: {', '.join(map(str, legal_moves(game, round.turn)))}."
    )
