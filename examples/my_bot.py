"""A bot of your own. From this directory: thirty-one arena my_bot:my_bot basic"""

from collections.abc import Sequence
from random import Random

from thirty_one.bots import Move, SeenEvent, View, strength


def my_bot(view: View, events: Sequence[SeenEvent], chance: Random) -> Move:
    """Keeps its best three cards, and knocks on 27 or better."""
    hand = view.you.hand

    def appeal(move: Move) -> tuple[float, bool]:
        if move.kind == "draw_stock" or view.round.phase == "choose":
            return strength(view, hand) + 0.25, False  # a card unseen is better than nothing
        if move.kind == "draw_upcard":
            return max(strength(view, {*hand, view.round.upcard} - {card}) for card in hand), False
        after = view.round.table if move.kind == "swap_all" else {*hand, move.take} - {move.card, None}
        worth = strength(view, after)
        knocks = move.knock or move.kind == "knock"
        return worth + (knocks and worth >= 27) / 2, not knocks

    return max(view.legal_moves, key=appeal)
