"""What a seat can ask to do."""

from thirty_one.game.cards import Card
from thirty_one.game.value import Value

# Each kind, with the fields that name its cards.
KINDS: dict[str, tuple[str, ...]] = {
    "draw_stock": (),
    "draw_upcard": (),
    "discard": ("card",),
    "swap": ("card", "take"),
    "swap_all": (),
    "knock": (),
    "pass": (),
}


class Move(Value, frozen=True):
    kind: str
    card: Card | None = None
    take: Card | None = None
    knock: bool = False
    version: int | None = None  # of the game that the move is meant for; the rules ignore it

    def __str__(self) -> str:
        return " ".join(filter(None, (self.kind, self.card, self.take, "knock" if self.knock else None)))
