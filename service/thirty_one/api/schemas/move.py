"""A move. One schema for sending and receiving, so that any legal move can be posted as it is."""

from typing import Any

from marshmallow import EXCLUDE, ValidationError

from thirty_one.api.fields import LAST_VERSION, CardField, Flag, Request, Whole, Word, about
from thirty_one.game.moves import KINDS, Move


class MoveSchema(Request):
    """Something that a seat does on its turn."""

    class Meta:
        unknown = EXCLUDE  # for the spec, as answers have moves too; `Request` refuses what is unknown

    kind = Word(
        KINDS,
        closed=False,
        required=True,
        metadata=about(", ".join(f"`{kind}`" for kind in KINDS) + "."),
        error_messages={"required": f"Say what to do: {', '.join(KINDS)}."},
    )
    card = CardField(metadata=about("For `discard` and `swap`: the card from your hand, such as `10H`."))
    take = CardField(metadata=about("For `swap`: the card from the table."))
    knock = Flag(metadata=about("For `discard`, `swap` and `swap_all`: knock as you end the move."))
    version = Whole(
        0,
        LAST_VERSION,
        metadata=about("Apply the move only at this version of the game, which makes it safe to resend."),
    )

    def load(self, data: Any, **options: Any) -> Move:
        move = Move(**super().load(data, **options))
        for name, card in (("card", move.card), ("take", move.take)):
            if (card is None) == (name in KINDS[move.kind]):
                raise ValidationError(
                    {name: [f"A {move.kind} {'takes no' if card else 'needs a'} `{name}`."]}
                )
        return move
