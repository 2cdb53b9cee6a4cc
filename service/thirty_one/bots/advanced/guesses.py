"""Guesses at all that is hidden: each opponent's hand and nerve, and the order of the stock."""

import zlib

import numpy as np

from thirty_one.bots.advanced.hands import Array
from thirty_one.bots.advanced.position import Opponent, Position

_TRIES = 12  # to find an opponent a hand whose cards nobody else was given
_POOL = 2048


class Dice:
    """Seeded by the cards in view, so that the same position always gets the same guesses."""

    def __init__(self, position: Position) -> None:
        round = position.round
        in_view = " ".join((*position.hand, *round.discards, *(round.table or ())))
        # Only the raw stream is promised to repeat across numpy versions.
        self._source = np.random.PCG64(zlib.crc32(in_view.encode()))

    def words(self, *shape: int) -> Array:
        count = int(np.prod(shape))
        return self._source.random_raw((count + 1) // 2).view(np.uint32)[:count].reshape(shape)

    def fractions(self, count: int) -> Array:
        return self.words(count) / 2**32


class Guesses:
    """Every array has one entry for each guess."""

    def __init__(self, position: Position, dice: Dice, count: int) -> None:
        self.count = count
        self._position = position
        self._dice = dice
        self._held = np.zeros(count, np.int64)
        # The hands that most is known about are dealt first, while every card is still free.
        first_to_last = sorted(
            enumerate(position.opponents, 1), key=lambda each: (each[0] != position.knocker, -each[1].lap)
        )
        wishes = {seat: self._wish(opponent) for seat, opponent in first_to_last}
        self.deck = self._shuffle()
        self.top: Array = np.arange(count, dtype=np.int32) * len(position.unseen)  # places in the deck
        self.hands = [self._grant(*wishes[seat]) for seat in sorted(wishes)]
        self.eager = [dice.fractions(count) < each.habits.eager for each in position.opponents]
        self.nerve = [self._nerve(*each) for each in zip(position.opponents, self.hands, strict=True)]

    def shuffled(self, cards: Array) -> Array:
        """A row for each guess, with the cards in an order of its own."""
        rows: Array = cards.take(self._dice.words(self.count, len(cards)).argsort(kind="stable"))
        return rows

    def _wish(self, opponent: Opponent) -> tuple[Array, Array]:
        """A likely hand, and the bits of those of its cards that another opponent has already."""
        bits = self._position.hands.bits
        if self._held.any():
            tries = self._spread(opponent, _POOL).take(self._dice.words(_TRIES, self.count) % _POOL)
            first_free = (bits.take(tries) & self._held == 0).argmax(axis=0)
            hand = tries[first_free, np.arange(self.count)]
        else:
            hand = self._spread(opponent, self.count)
        taken = bits.take(hand) & self._held
        self._held |= bits.take(hand)
        return hand, taken

    def _spread(self, opponent: Opponent, count: int) -> Array:
        """Hands from the whole range in their due shares, which is steadier than drawing each freely."""
        marks = (np.arange(count) + self._dice.fractions(count)) / count
        hands: Array = opponent.hands.take(opponent.running.searchsorted(marks))
        return hands.astype(np.int32)

    def _shuffle(self) -> Array:
        """The unseen cards of each guess in turn, with those in hands last."""
        unseen = self._position.unseen
        in_hands = np.unpackbits(self._held.view(np.uint8).reshape(-1, 8), axis=1, bitorder="little")
        keys = self._dice.words(self.count, len(unseen)) & 0x7FFFFFC0 | unseen
        keys |= in_hands[:, unseen].astype(np.uint32) << 31
        keys.sort()
        deck: Array = (keys & 63).view(np.int32).ravel()
        return deck

    def _grant(self, hand: Array, taken: Array) -> Array:
        """The hand, with a free card for each one that was taken."""
        if not taken.any():
            return hand
        cards = self._position.hands.cards[:, hand]
        for card in cards:
            gone = taken >> card & 1 == 1
            card[gone] = self.deck[self.top[gone]]
            self.top += gone
        return self._position.hands.of(*cards)

    def _nerve(self, opponent: Opponent, hand: Array) -> Array:
        """Draws the opponent's `nerve` (see belief.py), high enough to explain why it has not yet knocked."""
        least = opponent.nerve.take(opponent.hands.searchsorted(hand), mode="clip")
        nerve: Array = least + (1 - least) * self._dice.fractions(self.count)
        return nerve.astype(np.float32)
