"""How an opponent tends to play, learnt by working back from the hands it showed in earlier rounds."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from thirty_one.bots.advanced.endings import Endings
from thirty_one.bots.advanced.hands import Array, Hands
from thirty_one.bots.advanced.history import PastRound, Turn
from thirty_one.engine.cards import Cards
from thirty_one.engine.rules import Rules

LAPS = 12  # later laps count as the last of these

# A way of knocking is a first threshold, how it rises (each lap, in all), and how loosely it is kept.
_RISES = ((0, 0), (0.5, 3), (0.5, 8), (1, 3), (1, 6), (1, 9))
_RISE_PRIOR = (3, 1, 1, 1, 2, 1)
_LOOSENESS = (0.1, 1.0)
_SLIP = 0.004  # nobody keeps a habit for certain


class Habits:
    def __init__(
        self, seat: int, rounds: Sequence[PastRound], hands: Hands, endings: Endings, rules: Rules
    ) -> None:
        self._hands = hands
        self._forced = min(endings.knocks, endings.ends)
        self._after_move = rules.knock_after_move
        self._cases: list[
            list[int]
        ] = []  # for each choice, the rows of the knock table that it may have been
        self._eager_odds = 0.5
        self._moves, self._blunders = 8.0, 0.15
        for round in rounds:
            if round.result and (turns := round.turns.get(seat)):
                self._study(turns, next(hand.cards for hand in round.result.hands if hand.seat == seat))
        # The chance of a knock, by lap and level.
        self.knocks = self._knock_chances(cautious=bool(rules.lives))
        # The chance that it takes any upcard that helps, rather than only one that beats the stock.
        self.eager = min(max(self._eager_odds / (1 + self._eager_odds), 0.01), 0.99)
        # The chance of a move made at random. About a third of those look right.
        self.careless = min(1.5 * self._blunders / self._moves, 1.0)

    def knocks_in(self, lap: int) -> Array:
        chances: Array = self.knocks[min(lap, LAPS - 1)]
        return chances

    def _study(self, turns: list[Turn], shown: Cards) -> None:
        """Reads the knock, the last move, and the last chance to knock that was let go."""
        after = [shown]
        moved = False
        for turn in reversed(turns):
            after = [hand for hand in after if all(card in hand for card in turn.took)]
            if turn.lap < 0 or not after:
                return
            before = [earlier for hand in after for earlier in _undone(turn, hand)]
            if not moved and len(after) == 1 and turn.kind != "stay":
                self._note_move(turn, before, after[0])
                moved = True
            if turn.could_knock:
                self._note_knock(turn, after if self._after_move else before)
                if not turn.knocked:
                    return
            after = before

    def _note_knock(self, turn: Turn, possible: list[Cards]) -> None:
        hands = self._hands
        levels = [hands.level.item(hands.number(hand)) for hand in possible]
        knocked = turn.knocked and (self._after_move or turn.kind == "stay")
        row = (knocked * LAPS + min(turn.lap, LAPS - 1)) * len(hands.strengths)
        if rows := [row + level for level in levels if level < self._forced]:
            self._cases.append(rows)

    def _note_move(self, turn: Turn, before: list[Cards], after: Cards) -> None:
        hands = self._hands
        earlier = [hands.number(hand) for hand in before]
        offered = turn.gave if turn.kind == "stock" else turn.middle
        start = hands.number(after) if turn.kind == "stock" else earlier[0]
        best = max(hands.best.item(start, hands.place[card]) for card in offered)
        self._moves += 1
        self._blunders += best >= hands.stronger.item(hands.number(after))
        if len(turn.middle) == 1:
            eager = picky = 0.05
            for hand in earlier:
                with_upcard = hands.best.item(hand, hands.place[turn.middle[0]])
                eager += (with_upcard >= hands.stronger.item(hand)) == bool(turn.took)
                picky += (with_upcard >= hands.beats_stock.item(hand)) == bool(turn.took)
            self._eager_odds *= eager / picky

    def _knock_chances(self, cautious: bool) -> Array:
        table, prior = _ways_of_knocking(self._hands, cautious)
        fit = prior
        if self._cases:
            starts = np.cumsum([0, *map(len, self._cases[:-1])])
            rows = table[[row for case in self._cases for row in case]]
            fit = prior + np.log(np.add.reduceat(rows, starts)).sum(axis=0)
        weight = np.exp(fit - fit.max())
        # Not a matrix product, which may start threads.
        chances: Array = np.einsum("rw,w->r", table[len(table) // 2 :], weight / weight.sum())
        return chances.reshape(LAPS, -1)


def _undone(turn: Turn, hand: Cards) -> list[Cards]:
    """The hands that the turn may have begun with."""
    if turn.kind != "stock":
        return [(*[card for card in hand if card not in turn.took], *turn.gave)]
    (a, b, c), (gave,) = hand, turn.gave
    return [] if gave in hand else [hand, (gave, b, c), (a, gave, c), (a, b, gave)]


@cache
def _ways_of_knocking(hands: Hands, cautious: bool) -> tuple[Array, Array]:
    """A table of chances, (holds or knocks, lap, level) by way of knocking; and each way's log prior."""
    strengths = hands.strengths
    usual = strengths[hands.level[int(0.88 * hands.count)]] + 3 * cautious  # a knock may cost a life
    ways = np.array(
        [
            (first, step, most, loose, np.log(weight / (1 + ((first - usual) / 5) ** 2) ** 2))
            for first in range(int(strengths[0]), int(strengths[-1]) + 2)
            for (step, most), weight in zip(_RISES, _RISE_PRIOR, strict=True)
            for loose in _LOOSENESS
        ]
    )
    first, step, most, loose, prior = ways.T
    threshold = first + np.minimum(step * np.arange(LAPS)[:, None], most)
    above = (strengths[:, None] - threshold[:, None, :] + 0.4) / loose
    knocks = _SLIP + (1 - 2 * _SLIP) * (1 + np.tanh(above / 2)) / 2
    return np.stack([1 - knocks, knocks]).reshape(-1, len(ways)).astype(np.float32), prior.astype(np.float32)
