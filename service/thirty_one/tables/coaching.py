"""Hints and reviews. Both ask the Advanced bot, and show it only what the seat knew then."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from thirty_one.bots.advanced import Advice, advise
from thirty_one.bots.seat import MEMORY
from thirty_one.game.decide import on_turn
from thirty_one.game.decisions import move_behind, with_next
from thirty_one.game.events import AnyAct
from thirty_one.game.moves import Move
from thirty_one.game.refusal import Refusal
from thirty_one.game.replay import replay
from thirty_one.game.seen import SeenEvent, seen
from thirty_one.game.state import Game
from thirty_one.game.value import Value
from thirty_one.game.view import view
from thirty_one.store import log
from thirty_one.tables.cursors import read_version
from thirty_one.tables.house import House
from thirty_one.tables.pace import Pace
from thirty_one.tables.visit import Caller, visit


class Hint(Value, frozen=True):
    moves: list[Advice]


class Decision(Value, frozen=True):
    version: int
    round: int
    move: Move
    chance: float
    best: Move
    best_chance: float
    given_away: float


class Review(Value, frozen=True):
    decisions: list[Decision]
    next: str | None = None


def hint(house: House, caller: Caller) -> Hint:
    found = visit(house, caller)
    game, seat = found.game, found.own_seat
    if not game.hints:
        raise Refusal("hints_off", "This game was created without hints.")
    on_turn(game, seat)
    pace = Pace()
    memory = list(_memory(house, game, seat))
    pace.breathe()
    return Hint(advise(view(game, seat), memory))


def review(house: House, caller: Caller, limit: int, cursor: str | None) -> Review:
    found = visit(house, caller)
    ended, seat = found.game, found.own_seat
    if not ended.over:
        raise Refusal("game_not_over", "The review opens when the game is over.")
    moments = _moments(house, ended, seat, read_version(cursor, ended.version) if cursor else 1)
    decisions = [_judged(game, seat, move, memory) for game, move, memory in islice(moments, limit)]
    return Review(decisions, next((str(game.version) for game, _, _ in moments), None))


def _moments(
    house: House, ended: Game, seat: int, start: int
) -> Iterator[tuple[Game, Move, list[SeenEvent]]]:
    """Each move that the seat's person made, with the game and the seat's memory just before it."""
    pace = Pace()
    game = log.game_at(house.database, ended.id, start)
    memory = _memory(house, game, seat)
    for entry, following in with_next(log.entries(house.database, game.id, start, ended.version)):
        pace.breathe()
        if entry.sent and isinstance(entry.event, AnyAct) and entry.event.seat == seat:
            move = move_behind(entry.event, following)
            assert move is not None
            yield game, replace(move, version=game.version), list(memory)
        game = replay(game.id, game, entry)
        memory.append(seen(entry, seat))


def _judged(game: Game, seat: int, move: Move, memory: list[SeenEvent]) -> Decision:
    advice = advise(view(game, seat), memory)
    best, made = advice[0], next(each for each in advice if each.move == move)
    given_away = round(best.chance - made.chance, 3)
    return Decision(game.version, game.in_play.number, move, made.chance, best.move, best.chance, given_away)


def _memory(house: House, game: Game, seat: int) -> deque[SeenEvent]:
    entries = log.entries(house.database, game.id, max(0, game.version - MEMORY), game.version)
    return deque((seen(entry, seat) for entry in entries), MEMORY)
