"""Random: any legal move."""

from collections.abc import Sequence
from random import Random

from thirty_one.engine.moves import Move
from thirty_one.engine.seen import SeenEvent
from thirty_one.engine.view import View


def random_bot(view: View, events: Sequence[SeenEvent], chance: Random) -> Move:
    # Only `random()` is promised to repeat across Python versions.
    return view.legal_moves[int(chance.random() * len(view.legal_moves))]
