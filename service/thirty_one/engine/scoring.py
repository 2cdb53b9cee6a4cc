"""What three cards are worth."""

from thirty_one.engine.cards import RANKS, VALUE, Cards
from thirty_one.engine.rules import Rules, Score

# Even the aces' edge is less than half a point, so an edge only ever settles a tie.
EDGE_PER_RANK = 1 / 64


def score_hand(hand: Cards, rules: Rules) -> Score:
    a, b, c = hand
    if rules.scoring == "any_suit":
        return VALUE[a] + VALUE[b] + VALUE[c]
    by_suit = {a[-1]: VALUE[a]}
    for card in (b, c):
        by_suit[card[-1]] = by_suit.get(card[-1], 0) + VALUE[card]
    best = max(by_suit.values())
    return max(best, rules.three_of_a_kind) if a[0] == b[0] == c[0] else best


def triple_edge(hand: Cards) -> float:
    """What `higher_triple_wins` adds to a hand's strength. It is never part of a score."""
    a, b, c = hand
    return EDGE_PER_RANK * (len(RANKS) - RANKS.index(a[:-1])) if a[0] == b[0] == c[0] else 0
