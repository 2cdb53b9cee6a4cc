"""Plays each plan out in each guess, and finds how the rounds end.

One run without a knock by this seat also tells what a knock on any of its turns would have brought,
as the next lap is then the last. So the hand to knock on is chosen afresh, backwards from the last turn.
"""

from collections.abc import Sequence

import numpy as np

from thirty_one.bots.advanced.endings import NEVER
from thirty_one.bots.advanced.guesses import Guesses
from thirty_one.bots.advanced.hands import Array
from thirty_one.bots.advanced.options import Option, Plan
from thirty_one.bots.advanced.play import play_for
from thirty_one.bots.advanced.position import Position
from thirty_one.bots.advanced.showdown import outcomes

_LAPS = 8  # a round that goes on longer is judged as it stands
_FEW = 0.03  # and so is this share of stragglers


def roll_out(position: Position, guesses: Guesses, plans: Sequence[Plan]) -> Array:
    """For each plan, its outcomes in each guess."""
    options = list(dict.fromkeys(plan.option for plan in plans))
    run = _Run(position, guesses, options)
    plain = outcomes(position, run.shown, run.knocker)
    for lap in reversed(range(max(1, position.laps_until_knock), len(run.laps))):
        plain = _with_best_knocks(plain, *run.knock_in(lap), run.could_knock[lap])
    knocked, level = run.knock_in(0) if position.knocker is None else (plain, plain)
    results = []
    for plan in plans:
        row = options.index(plan.option)
        if plan.knock is None:
            results.append(_with_best_knocks(plain[:, row], knocked[:, row], level[row], np.array(True)))
        else:
            results.append((knocked if plan.knock else plain)[:, row])
    return np.array(results)


def _with_best_knocks(plain: Array, knocked: Array, level: Array, could_knock: Array) -> Array:
    """The outcomes when the seat knocks from the best level up. It looks only at its own hand."""
    gain = (knocked - plain) * could_knock
    from_top = np.bincount(level.ravel(), gain[1].ravel())[::-1].cumsum()
    if from_top.max() <= 0:
        return plain
    best: Array = plain + gain * (level >= len(from_top) - 1 - int(from_top.argmax()))
    return best


class _Run:
    def __init__(self, position: Position, guesses: Guesses, options: Sequence[Option]) -> None:
        self._position = position
        self._guesses = guesses
        self._play = play_for(position, guesses, options)
        shape = len(options), guesses.count
        # Every seat's level if knocks stopped nothing, now and after each lap.
        self._levels = np.array(
            [np.broadcast_to(position.hands.level.take(h), shape) for h in self._play.held]
        )
        self.laps: list[Array] = []
        self.could_knock: list[Array] = []  # this seat, in each lap
        self.shown = self._levels.copy()  # at the showdown
        self.knocker = np.full(shape, position.knocker or position.seats, np.int8)
        self._has_cards = np.ones(shape, bool)  # neither the stock nor a hand has ended the round
        self._goes_on = np.ones(shape, bool)  # the last lap is not over
        self._no_knock = np.full(shape, position.knocker is None)

        for lap in range(_LAPS + 1):
            self.could_knock.append(self._no_knock & self._has_cards)
            last = lap == _LAPS or np.count_nonzero(self.could_knock[lap]) <= _FEW * self.knocker.size
            for seat in range(position.knocker or position.seats):
                self._turn(seat, lap, may_knock=not last)
            self.laps.append(self._levels.copy())
            if last:
                break

    def knock_in(self, lap: int) -> tuple[Array, Array]:
        """The outcomes of a knock by this seat, and the level that it would knock on."""
        levels = self.laps[lap]
        if lap and not self._position.rules.knock_after_move:
            levels = np.concatenate([self.laps[lap - 1][:1], levels[1:]])
        return outcomes(self._position, levels, np.zeros((), np.int8)), levels[0]

    def _turn(self, seat: int, lap: int, may_knock: bool) -> None:
        position, play = self._position, self._play
        before, middle = self._levels[seat].copy(), play.middle
        if seat or lap:
            play.move(seat)
            self._levels[seat] += (position.hands.level.take(play.held[seat]) - before) * self._has_cards
        after = self._levels[seat]
        self._goes_on &= self.knocker != seat
        moves = self._goes_on
        if may_knock:
            free = self._no_knock & self._has_cards
            knocks = free & (after >= position.endings.knocks)
            if seat and position.rules.knock_after_move:
                knocks |= free & (after >= self._threshold(seat, lap))
            elif seat:
                instead = free & (before >= self._threshold(seat, lap))
                play.middle = play.middle + (middle - play.middle) * instead
                moves = moves & ~instead
                knocks |= instead
            self.knocker += (seat - self.knocker) * knocks
            self._no_knock &= ~knocks
        self.shown[seat] += (after - self.shown[seat]) * moves
        self._has_cards &= ~(play.end_turn(self._no_knock) | (after >= position.endings.ends) & moves)

    def _threshold(self, seat: int, lap: int) -> Array:
        opponent = self._position.opponents[seat - 1]
        if opponent.lap + lap < self._position.knocks_from:
            return np.array(NEVER, np.int8)
        chances = opponent.habits.knocks_in(opponent.lap + lap)
        return chances.searchsorted(self._guesses.nerve[seat - 1]).astype(np.int8)
