"""What a seat can ask to do."""

from thirty_one.engine.cards import Card
from thirty_one.engine.value import Value
from thirty_one.engine.words import MoveKind

# Each kind, with the fields that name its cards.
KINDS: dict[MoveKind, tuple[str, ...]] = {
    MoveKind.DRAW_STOCK: (),
    MoveKind.DRAW_UPCARD: (),
    MoveKind.DISCARD: ("card",),
    MoveKind.SWAP: ("card", "take"),
    MoveKind.SWAP_ALL: (),
    MoveKind.KNOCK: (),
    MoveKind.PASS: (),
}


class Move(Value, frozen=True):
    kind: MoveKind
    card: Card | None = None
    take: Card | None = None
    knock: bool = False
    version: int | None = None  # of the game that the move is meant for; the rules ignore it

    def __str__(self) -> str:
        return " ".join(filter(None, (self.kind, self.card, self.take, "knock" if self.knock else None)))
