"""Every three-card hand of a pack, numbered from worst to best, so that choosing a hand is taking a maximum.

A card is its place in the pack. A level is a strength's place among all strengths, from 1.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from thirty_one.engine.cards import VALUE, Card, Cards
from thirty_one.engine.rules import Rules
from thirty_one.engine.scoring import EDGE_PER_RANK
from thirty_one.engine.variants.base import Variant

Array = NDArray[Any]

_SURE = 240  # a chance of 1, in a byte
_ABOVE_ANY_SUM = 64 / EDGE_PER_RANK  # makes the least step in strength outweigh the values of three cards


class Hands:
    def __init__(self, variant: Variant, rules: Rules) -> None:
        self.pack = variant.pack
        self.scoring = {
            "scoring": rules.scoring,
            "three_of_a_kind": rules.three_of_a_kind,
            "higher_triple_wins": rules.higher_triple_wins,
        }
        self.place = {card: place for place, card in enumerate(self.pack)}
        self.width = width = len(self.pack)
        cards = np.fromiter(chain.from_iterable(combinations(range(width), 3)), np.intp).reshape(-1, 3)
        strength = np.array(list(map(variant.ranking(rules), combinations(self.pack, 3))))
        # Of two hands with the same strength, the one with higher cards is easier to improve.
        appeal = strength * _ABOVE_ANY_SUM + np.array([VALUE[card] for card in self.pack])[cards].sum(axis=1)
        order = np.argsort(appeal, kind="stable")
        strength, appeal = strength[order], appeal[order]

        self.count = len(order)
        self.cards: Array = np.ascontiguousarray(cards[order].T)
        self.bits: Array = (1 << self.cards.astype(np.int64)).sum(axis=0)
        self.card_sum: Array = self.cards.sum(axis=0, dtype=np.int32)  # tells which card went
        strengths, levels = np.unique(strength, return_inverse=True)
        self.strengths: Array = np.concatenate([strengths[:1], strengths])  # by level
        self.level: Array = (levels + 1).astype(np.int8)
        self.at_level: Array = np.bincount(self.level)
        # For each hand, the first that is more appealing, and the first that is stronger.
        self.nicer: Array = np.searchsorted(appeal, appeal, "right").astype(np.int32)
        self.stronger: Array = np.searchsorted(strength, strength, "right").astype(np.int32)

        a, b, c = self.cards
        numbers = np.arange(self.count, dtype=np.int16)
        self.pairs: Array = np.stack([b * width + c, a * width + c, a * width + b])
        self.joined: Array = np.zeros((width * width, width), np.int16)  # by pair and third card
        for x, y, z in ((a, b, c), (a, c, b), (b, c, a)):
            self.joined[x * width + y, z] = self.joined[y * width + x, z] = numbers
        self.best: Array = np.repeat(numbers[:, None], width, axis=1)  # by hand and fourth card
        for pair in self.pairs:
            np.maximum(self.best, self.joined[pair], out=self.best)

        # For each hand, the first that is better than what a card from the stock makes of it on average.
        from_stock = (sum(strength.take(column) for column in self.best.T) - 3 * strength) / (width - 3)
        self.beats_stock: Array = np.maximum(self.stronger, np.searchsorted(strength, from_stock)).astype(
            np.int32
        )
        self._discards: dict[int, Array] = {}

    def number(self, hand: Sequence[Card]) -> int:
        a, b, c = hand
        place = self.place
        return int(self.joined.item(place[a] * self.width + place[b], place[c]))

    def named(self, hand: int) -> Cards:
        return tuple(self.pack[card] for card in self.cards[:, hand])

    def of(self, a: Array, b: Array, c: Array) -> Array:
        hands: Array = self.joined.take((a * self.width + b) * self.width + c)
        return hands.astype(np.int32)

    def best_with(self, hand: Array, card: Array) -> Array:
        best: Array = self.best.take(hand * self.width + card)
        return best.astype(np.int32)

    def bits_of(self, cards: Iterable[Card]) -> int:
        return sum(1 << self.place[card] for card in set(cards))

    def discards(self, card: int) -> Array:
        """For each hand, the chance that a careful player who also holds `card` throws that one away."""
        if card not in self._discards:
            others = self.joined[:, card].take(self.pairs)
            chance = np.zeros(self.count)
            # All keep a strongest hand; most break a tie as we do.
            for share, order in ((0.2, self.stronger), (0.8, self.nicer)):
                rivals = order.take(others)
                chance += share * (order >= rivals.max(axis=0)) / (1 + (rivals == order).sum(axis=0))
            self._discards[card] = (chance * _SURE).astype(np.uint8)
        return self._discards[card] * np.float32(1 / _SURE)


def hands_of(variant: Variant, rules: Rules) -> Hands:
    scoring = Rules(
        rules.scoring,
        rules.three_of_a_kind,
        knock_after_move=True,
        higher_triple_wins=rules.higher_triple_wins,
    )
    return _hands(variant, scoring)


_hands = cache(Hands)
