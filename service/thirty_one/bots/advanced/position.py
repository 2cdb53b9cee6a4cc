"""All that the seat on turn knows or can infer, ready for sampling. Seats count from this one, as 0."""

from collections.abc import Sequence

import numpy as np

from thirty_one.bots.advanced.belief import Belief
from thirty_one.bots.advanced.endings import endings_of
from thirty_one.bots.advanced.habits import Habits
from thirty_one.bots.advanced.hands import Array, hands_of
from thirty_one.bots.advanced.history import PastRound, first_lap_to_knock, rounds_in
from thirty_one.engine.seen import SeenEvent
from thirty_one.engine.value import Value
from thirty_one.engine.variants import VARIANTS
from thirty_one.engine.view import View
from thirty_one.engine.words import Phase


class Opponent(Value, frozen=True):
    habits: Habits
    lap: int  # of its next turn
    hands: Array  # that it may hold, from worst to best
    running: Array  # the chance of each of those hands or a worse one
    nerve: Array  # the least that it has, with each of those hands


class Position:
    def __init__(self, view: View, events: Sequence[SeenEvent]) -> None:
        assert view.round and view.you
        self.round = view.round
        self.hand = view.you.hand
        self.drawn = view.you.drawn
        self.rules = view.rules
        self.variant = VARIANTS[view.variant]
        self.hands = hands = hands_of(self.variant, view.rules)
        self.endings = endings_of(self.variant, hands)

        me = view.you.seat
        seats = [seat for seat in view.seats[me:] + view.seats[:me] if not seat.out]
        numbers = [seat.seat for seat in seats]
        self.seats = len(seats)
        self.knocker = None if self.round.knocker is None else numbers.index(self.round.knocker)
        self.lives_to_lose = np.array(
            [(seat.lives or 0) + bool(view.rules.free_ride) for seat in seats], np.int8
        )

        seen = {*self.hand, *self.round.discards, *(self.round.table or ())}
        unseen = hands.bits_of(set(hands.pack).difference(seen, *(seat.known_cards for seat in seats)))
        self.unseen = np.array([card for card in range(hands.width) if unseen >> card & 1], np.uint32)

        *earlier, now = rounds_in(events, view.rules) or [PastRound()]
        self.knocks_from = first_lap_to_knock(view.rules)
        own_lap = -1 if self.round.phase == Phase.CHOOSE else now.next_lap(me)
        self.laps_until_knock = max(0, self.knocks_from - own_lap)  # 0 if this turn is late enough
        self.opponents = []
        for seat in seats[1:]:
            turns = now.turns[seat.seat]
            habits = Habits(seat.seat, earlier, hands, self.endings, view.rules)
            belief = Belief(turns, habits, hands, self.endings, view.rules.knock_after_move)
            lap = now.next_lap(seat.seat)
            self.opponents.append(
                Opponent(habits, lap, *belief.among(hands.bits_of(seat.known_cards), unseen))
            )
