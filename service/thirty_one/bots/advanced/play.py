"""The cards played on in every guess at once. Arrays have a row for each option and a column for each guess.

Nobody knocks here. Seats go on improving their hands, and the search decides where each round stops.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from thirty_one.bots.advanced.guesses import Guesses
from thirty_one.bots.advanced.hands import Array
from thirty_one.bots.advanced.options import Option
from thirty_one.bots.advanced.position import Position
from thirty_one.engine.words import EmptyStock, Phase


class Play(ABC):
    """Starts just after this seat has taken each option."""

    def __init__(self, position: Position, guesses: Guesses, options: Sequence[Option]) -> None:
        self.hands = hands = position.hands
        self.guesses = guesses
        shape = len(options), guesses.count
        self.held = [np.empty(shape, np.int32), *guesses.hands]
        self.middle: Array = np.empty((position.variant.turns.middle_cards, *shape), np.int32)
        self.top = np.tile(guesses.top, (len(options), 1))
        self.bottom = guesses.top + position.round.stock
        for row, option in enumerate(options):
            self.held[0][row] = hands.number(option.hand)
            for place, card in enumerate(option.middle):
                self.middle[place, row] = hands.place[card]

    def _card(self, place: Array) -> Array:
        # A round that has run out of cards is over, so it does not matter what it draws.
        return self.guesses.deck.take(place, mode="clip")

    @abstractmethod
    def move(self, seat: int) -> None: ...

    @abstractmethod
    def end_turn(self, before_knock: Array) -> Array:
        """Does the dealer's part, and says where the stock has run out."""


class DrawingPlay(Play):
    def __init__(self, position: Position, guesses: Guesses, options: Sequence[Option]) -> None:
        super().__init__(position, guesses, options)
        hands = self.hands
        self._bars = np.concatenate([hands.beats_stock, hands.stronger])
        self._styles = [0, *(eager * np.int32(hands.count) for eager in guesses.eager)]
        for row, option in enumerate(options):
            if option.blind:
                self.held[0][row], self.middle[0, row] = self._keep(
                    self.held[0][row], self._card(guesses.top)
                )
                self.top[row] += 1

    def move(self, seat: int) -> None:
        hand, upcard = self.held[seat], self.middle[0]
        draws = self.hands.best_with(hand, upcard) < self._bars.take(hand + self._styles[seat])
        self.held[seat], discard = self._keep(hand, self._drawn(upcard, draws))
        self.middle = discard[None]
        self.top += draws

    def end_turn(self, before_knock: Array) -> Array:
        return self.top >= self.bottom

    def _drawn(self, upcard: Array, from_stock: Array) -> Array:
        card: Array = upcard + (self._card(self.top) - upcard) * from_stock
        return card

    def _keep(self, hand: Array, card: Array) -> tuple[Array, Array]:
        kept = self.hands.best_with(hand, card)
        return kept, self.hands.card_sum.take(hand) + card - self.hands.card_sum.take(kept)


class RestockingPlay(DrawingPlay):
    """The discards come back once the stock is used up.

    The stock and the covered discards are one queue of a fixed length: a draw takes its first card, and the
    upcard that gets covered joins its end. Those come back in that order, which stands in for a shuffle.
    """

    def __init__(self, position: Position, guesses: Guesses, options: Sequence[Option]) -> None:
        super().__init__(position, guesses, options)
        round = position.round
        pile = np.array([self.hands.place[card] for card in round.discards], np.int32)
        stock = self._card(guesses.top[:, None] + np.arange(round.stock))
        covered = guesses.shuffled(pile if round.phase == Phase.DISCARD else pile[:-1])
        self._queue = np.tile(np.hstack([stock, covered]).astype(np.int8), (len(options), 1, 1))
        self._starts = np.arange(0, self._queue.size, self._queue.shape[2]).reshape(self.top.shape)
        for row, option in enumerate(options):
            if option.blind:
                self._queue[row, :, 0] = pile[-1]

    def end_turn(self, before_knock: Array) -> Array:
        return np.zeros(self.top.shape, bool)

    def _drawn(self, upcard: Array, from_stock: Array) -> Array:
        place = self._starts + (self.top - self.guesses.top) % self._queue.shape[2]
        first = self._queue.take(place)
        self._queue.put(place, np.where(from_stock, upcard, first))
        return np.where(from_stock, first, upcard)


class SwappingPlay(Play):
    def __init__(self, position: Position, guesses: Guesses, options: Sequence[Option]) -> None:
        super().__init__(position, guesses, options)
        self._seats = position.seats
        self._passes = np.repeat(np.array([[each.passes] for each in options], np.int8), guesses.count, 1)
        if position.round.table is None:
            face_down = self._card(self.bottom + np.arange(3)[:, None])
            for row, option in enumerate(options):
                if option.blind:
                    self.held[0][row] = self.hands.of(*face_down)
                else:
                    self.middle[:, row] = face_down

    def move(self, seat: int) -> None:
        hands, table = self.hands, self.middle
        hand = np.broadcast_to(self.held[seat], self.top.shape)
        with_each = hands.best_with(hand, table)
        best, whole = with_each.max(axis=0), hands.of(*table)
        swaps = np.maximum(best, whole) >= hands.nicer.take(hand)
        swaps_all = swaps & (whole > best)
        table = table + (hands.card_sum.take(hand) - hands.card_sum.take(best)) * (
            (with_each == best) & swaps
        )
        where = np.flatnonzero(swaps_all)
        table.reshape(3, -1)[:, where] = hands.cards[:, hand.take(where)]
        self.middle = table
        self.held[seat] = hand + (np.maximum(best, whole) - hand) * swaps
        self._passes = (self._passes + 1) * ~swaps

    def end_turn(self, before_knock: Array) -> Array:
        all_passed: Array = (self._passes >= self._seats) & before_knock
        run_out: Array = all_passed & (self.top + 3 > self.bottom)
        where = np.flatnonzero(all_passed & ~run_out)
        self.middle.reshape(3, -1)[:, where] = self._card(self.top.take(where) + np.arange(3)[:, None])
        self.top.reshape(-1)[where] += 3
        self._passes *= ~all_passed
        return run_out


def play_for(position: Position, guesses: Guesses, options: Sequence[Option]) -> Play:
    if not position.variant.turns.has_upcard:
        return SwappingPlay(position, guesses, options)
    if position.rules.empty_stock == EmptyStock.RESHUFFLE:
        return RestockingPlay(position, guesses, options)
    return DrawingPlay(position, guesses, options)
