"""What every way of taking a turn has in common."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from thirty_one.engine.cards import Cards
from thirty_one.engine.events import Event, Knocked, Passed
from thirty_one.engine.moves import Move
from thirty_one.engine.rules import Rules
from thirty_one.engine.state import Round
from thirty_one.engine.words import MoveKind, MoveReason


class Objection(NamedTuple):
    reason: MoveReason
    detail: str


class Turns(ABC):
    middle_cards: int  # dealt after the hands
    has_upcard: bool

    def legal_moves(self, round: Round, rules: Rules, version: int | None = None) -> tuple[Move, ...]:
        return tuple(
            [move for move in self.options(round, version) if not self.objection(round, rules, move)]
        )

    def objection(self, round: Round, rules: Rules, move: Move) -> Objection | None:
        """Why the seat on turn may not do this. It never speaks of a card that the seat cannot see."""
        if objection := self.objection_to_kind(round, move):
            return objection
        if not (move.knock or move.kind == MoveKind.KNOCK):
            return None
        if round.knocker is not None:
            return Objection(
                MoveReason.ALREADY_KNOCKED, "Someone has knocked already; there is one knock a round."
            )
        if rules.forbids_first_lap_knock and round.turns < len(round.order):
            return Objection(
                MoveReason.KNOCK_IN_FIRST_LAP,
                "At this table you may not knock on your first turn of a round. Move without knocking.",
            )
        if move.knock and move.kind not in (MoveKind.DISCARD, MoveKind.SWAP, MoveKind.SWAP_ALL):
            return Objection(
                MoveReason.KNOCK_WITH_MOVE,
                f"A {move.kind} cannot carry a knock. To knock instead of moving, send just a knock.",
            )
        if move.knock and not rules.knock_after_move:
            return Objection(
                MoveReason.KNOCK_WITH_MOVE,
                "At this table you knock instead of moving, not as you end a move.",
            )
        return None

    def play(self, round: Round, move: Move) -> Event:
        """The event of a legal move, without the knock that it may carry."""
        return Knocked(round.turn, automatic=False) if move.kind == MoveKind.KNOCK else Passed(round.turn)

    def after(self, round: Round) -> Event | None:
        """What belongs to the move just played, and so comes before any ending."""
        return None

    def before_next_turn(self, round: Round) -> Event | None:
        """What the dealer does before the next turn, if anything."""
        return None

    def to_reshuffle(self, round: Round, rules: Rules) -> Cards:
        """The cards that would replace an empty stock, if any."""
        return ()

    @abstractmethod
    def options(self, round: Round, version: int | None) -> list[Move]:
        """Every move that could be legal in this phase."""

    @abstractmethod
    def objection_to_kind(self, round: Round, move: Move) -> Objection | None: ...

    @abstractmethod
    def stock_has_run_out(self, round: Round, rules: Rules) -> bool: ...
