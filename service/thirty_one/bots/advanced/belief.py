"""What an opponent may hold: a weight for every hand, carried through its turns by Bayes' rule.

The model gives each opponent a `nerve` for the round: a hidden number from 0 to 1. It knocks as soon as the
chance of a knock, by its habits, is above that number. So declining twice to knock on the same hand says no
more than declining once.
"""

from collections.abc import Sequence

import numpy as np

from thirty_one.bots.advanced.endings import Endings
from thirty_one.bots.advanced.habits import Habits
from thirty_one.bots.advanced.hands import Array, Hands
from thirty_one.bots.advanced.history import Turn

_TURNS_READ = 12  # bounds the work in a long round
_CHANGE_OF_HEART = 0.03  # a knock on a hand that it has held on with
_TINY = 1e-30


class Belief:
    def __init__(
        self, turns: Sequence[Turn], habits: Habits, hands: Hands, endings: Endings, after_move: bool
    ) -> None:
        self._hands = hands
        self._habits = habits
        # Two layers by hand: the weight, and the weight times the least nerve that it must have.
        self._state: Array = np.zeros((2, hands.count), np.float32)
        self._state[0] = 1
        automatic = hands.level.searchsorted(endings.knocks)
        for turn in turns[-_TURNS_READ:]:
            chose_first = turn.kind != "stay" and not after_move
            if turn.could_knock and chose_first:
                self._knock_or_not(turn.lap, knocked=False)
            self._follow(turn)
            if turn.could_knock and not chose_first:
                self._knock_or_not(turn.lap, turn.knocked)
            if turn.knocked and (chose_first or not turn.could_knock):
                self._state[:, :automatic] = 0
            elif not turn.knocked:
                self._state[:, automatic:] = 0
            self._state /= self._state[0].max() or 1
        self._state[:, hands.level.searchsorted(endings.ends) :] = 0  # the round would be over

    def among(self, known: int, unseen: int) -> tuple[Array, Array, Array]:
        """The hands with all the known cards and the rest unseen; their running share; their least nerve."""
        possible = np.flatnonzero(self._hands.bits & ~unseen == known)
        weight, nerve = self._state.take(possible, axis=1)
        weight += _TINY  # play that fits no hand leaves them all equal
        running = np.cumsum(weight, dtype=float)
        return possible, running / running[-1], nerve / weight

    def _knock_or_not(self, lap: int, knocked: bool) -> None:
        weight, nerve = self._state
        chance = np.repeat(self._habits.knocks_in(lap), self._hands.at_level)
        least = nerve / (weight + _TINY)
        passed = np.maximum(chance, least)
        weight *= (passed - least + _CHANGE_OF_HEART * chance if knocked else 1 - passed) / (1 - least)
        np.multiply(weight, passed, out=nerve)

    def _follow(self, turn: Turn) -> None:
        hands = self._hands
        if turn.kind == "keep":
            self._state[:, : hands.count // 2] *= 0.2  # most dealers give up a poor hand
        elif turn.kind == "stock":
            self._state *= 1 - self._takes(turn)
            self._draw_from_stock(hands.place[turn.gave[0]])
        elif len(turn.middle) > 1:
            self._exchange(turn, self._best_in_reach(turn))
        elif turn.kind == "exchange":
            self._state *= self._takes(turn)
            self._exchange(turn, None)

    def _takes(self, turn: Turn) -> Array:
        """For each hand, the chance of taking the upcard."""
        hands, eager, careless = self._hands, self._habits.eager, self._habits.careless
        best = hands.best[:, hands.place[turn.middle[0]]].astype(np.int32)
        chance: Array = (best >= hands.stronger) * np.float32(eager * (1 - careless))
        chance += (best >= hands.beats_stock) * np.float32((1 - eager) * (1 - careless))
        return chance + np.float32(careless / 2)

    def _best_in_reach(self, turn: Turn) -> Array:
        """For each hand, the best one that the table offers."""
        hands = self._hands
        best: Array = np.maximum(np.arange(hands.count), hands.number(turn.middle))
        for card in turn.middle:
            np.maximum(best, hands.best[:, hands.place[card]], out=best)
        return best

    def _draw_from_stock(self, discard: int) -> None:
        """The discard was the card drawn, or the card drawn took its place."""
        hands = self._hands
        for layer in self._state:
            layer += layer.take(hands.joined[:, discard]).take(hands.pairs).sum(axis=0)
        self._state *= self._discards(discard) * (hands.bits & (1 << discard) == 0)

    def _discards(self, card: int) -> Array:
        careless = self._habits.careless
        return self._hands.discards(card) * (1 - careless) + careless / 4

    def _exchange(self, turn: Turn, best_in_reach: Array | None) -> None:
        hands, careless = self._hands, self._habits.careless
        gave = hands.bits_of(turn.gave)
        before = np.flatnonzero(hands.bits & (gave | hands.bits_of(turn.middle)) == gave)
        cards = np.arange(hands.width)
        for out, into in zip(turn.gave, turn.took, strict=True):
            cards[hands.place[out]] = hands.place[into]
        after = hands.of(*cards.take(hands.cards[:, before])) if gave else before
        if best_in_reach is None:
            chance = self._discards(hands.place[turn.gave[0]])[after]
        else:
            best = best_in_reach[before]
            careful = 0.2 * (best < hands.stronger[after]) + 0.8 * (best < hands.nicer[after])
            chance = careful * (1 - careless) + careless / 10
        state = np.zeros_like(self._state)
        state[:, after] = self._state[:, before] * chance
        self._state = state
