"""What an opponent may hold: a weight for every hand, carried through its turns by Bayes' rule."""

from collections.abc import Sequence

import numpy as np

from thirty_one.bots.advanced.endings import Endings
from thirty_one.bots.advanced.habits import Habits
from thirty_one.bots.advanced.hands import Array, Hands
from thirty_one.bots.advanced.history import Turn

_TURNS_READ = 12  # bounds the work in a long round


class Belief:
    def __init__(
        self, turns: Sequence[Turn], habits: Habits, hands: Hands, endings: Endings, after_move: bool
    ) -> None:
        self._hands = hands
        self._habits = habits
        self._weight: Array = np.ones(hands.count, np.float32)
        held_on = [turn for turn in turns if turn.could_knock and not turn.knocked]
        for turn in turns[-_TURNS_READ:]:
            by_level = self._knock_evidence(turn, latest=bool(held_on) and turn is held_on[-1])
            if not after_move and turn.kind != "stay":
                if not turn.knocked:
                    self._weigh(by_level)  # it chose before it moved
                by_level = np.full_like(by_level, not turn.knocked)  # only an automatic knock follows a move
            self._follow(turn)
            by_level[endings.knocks :] = turn.knocked or turn.lap < 0
            self._weigh(by_level)
        self._weight[hands.level.searchsorted(endings.ends) :] = 0  # the round would be over

    def among(self, known: int, unseen: int) -> tuple[Array, Array]:
        """The hands with all the known cards and the rest unseen, and their running share of the weight."""
        possible = np.flatnonzero(self._hands.bits & ~unseen == known)
        running = np.cumsum(self._weight[possible].astype(float) + 1e-30)
        return possible, running / running[-1]

    def _weigh(self, by_level: Array) -> None:
        self._weight *= np.repeat(by_level, self._hands.at_level)
        self._weight /= self._weight.max() or 1

    def _knock_evidence(self, turn: Turn, latest: bool) -> Array:
        knocks = self._habits.knocks_in(max(turn.lap, 0))
        if not turn.could_knock:
            return np.ones_like(knocks)
        if turn.knocked:
            return knocks.copy()
        # Hands only grow, so holding on again and again says little more than the last time did.
        return 1 - knocks if latest else (1 - knocks) ** 0.4

    def _follow(self, turn: Turn) -> None:
        hands = self._hands
        if turn.kind == "gamble":
            self._weight[:] = 1
        elif turn.kind == "keep":
            self._weight[: hands.count // 2] *= 0.2  # most dealers give up a poor hand
        elif turn.kind == "stock":
            self._weight *= 1 - self._takes(turn)
            self._draw_from_stock(hands.place[turn.gave[0]])
        elif len(turn.middle) > 1:
            self._exchange(turn, self._best_in_reach(turn))
        elif turn.kind == "exchange":
            self._weight *= self._takes(turn)
            self._exchange(turn, None)

    def _takes(self, turn: Turn) -> Array:
        """For each hand, the chance of taking the upcard."""
        hands, eager, careless = self._hands, self._habits.eager, self._habits.careless
        best = hands.best[:, hands.place[turn.middle[0]]].astype(np.int32)
        chance: Array = (best >= hands.stronger) * np.float32(eager * (1 - careless))
        chance += (best >= hands.beats_stock) * np.float32((1 - eager) * (1 - careless))
        return chance + np.float32(careless / 2)

    def _best_in_reach(self, turn: Turn) -> Array:
        """For each hand, the best one in reach of the table."""
        hands = self._hands
        best: Array = np.full(hands.count, hands.number(turn.middle), np.int16)
        for card in turn.middle:
            np.maximum(best, hands.best[:, hands.place[card]], out=best)
        return best

    def _draw_from_stock(self, discard: int) -> None:
        """The discard was the card drawn, or the card drawn took its place."""
        hands = self._hands
        by_pair = self._weight.take(hands.joined[:, discard])
        for pair in hands.pairs:
            self._weight += by_pair.take(pair)
        self._weight *= self._discards(discard) * (hands.bits & (1 << discard) == 0)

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
        weight = np.zeros_like(self._weight)
        weight[after] = self._weight[before] * chance
        self._weight = weight
