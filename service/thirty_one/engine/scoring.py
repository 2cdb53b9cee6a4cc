"""What three cards are worth."""

from thirty_one.engine.cards import VALUE, Cards
from thirty_one.engine.rules import Rules, Score


def score_hand(hand: Cards, rules: Rules) -> Score:
    a, b, c = hand
    if rules.scoring == "any_suit":
        return VALUE[a] + VALUE[b] + VALUE[c]
    by_suit = {a[-1]: VALUE[a]}
    for card in (b, c):
        by_suit[card[-1]] = by_suit.get(card[-1], 0) + VALUE[card]
    best = max(by_suit.values())
    return max(best, rules.three_of_a_kind) if a[0] == b[0] == c[0] else best
