"""A change to a game, gathered in memory and then committed whole. No lock is held meanwhile."""

from datetime import datetime, timedelta

from thirty_one.bots.levels import LEVELS, REMEMBERING
from thirty_one.bots.seat import MEMORY, ask
from thirty_one.game.clock import MOST_EVENTS, stamp
from thirty_one.game.decide import decide
from thirty_one.game.events import Created, Entry, Event, GameEnded
from thirty_one.game.evolve import begin, fold
from thirty_one.game.seen import SeenEvent, seen
from thirty_one.game.state import Game
from thirty_one.store import log
from thirty_one.store.append import Admission, Change
from thirty_one.tables.house import House
from thirty_one.tables.pace import Pace
from thirty_one.telemetry import metrics

# Past either of these the answer leaves a bot on turn, and the sweep plays on.
BOT_SECONDS = 0.25
BOT_EVENTS = 400


class Draft:
    def __init__(self, house: House, game: Game, now: datetime, swept: bool = False) -> None:
        self.game = game
        self._before: Game | None = game
        self._house = house
        self._now = max(now, game.changed_at or now)
        self._swept = swept
        self._events: list[Event] = []
        self._movers: list[str] = []
        self._remembered: list[Entry] | None = None
        self._pace = Pace()

    @classmethod
    def of_new_game(cls, house: House, game_id: str, created: Created, now: datetime) -> "Draft":
        draft = cls(house, begin(game_id, created), now)
        draft._before, draft._events = None, [created]
        return draft

    def add(self, events: list[Event], moved_by: str | None = None) -> None:
        self.game = fold(self.game, events)
        self._events += events
        if moved_by:
            self._movers.append(moved_by)
        if self.game.version >= MOST_EVENTS and not self.game.over:
            self.add([GameEnded("too_long")])

    def play_as(self, level: str) -> list[Event]:
        """The events of the move that this bot makes for the seat on turn."""
        seat = self.game.in_play.turn
        memory = self._memory(seat) if level in REMEMBERING else []
        self._pace.breathe()
        return decide(self.game, seat, ask(LEVELS[level], self.game, memory))

    def commit(
        self, sent: str | None = None, admission: Admission | None = None, after: "Draft | None" = None
    ) -> Change | None:
        """Lets the bots play, then commits, in one transaction with `after`. None if that clashed."""
        change = self._finish(sent, admission)
        if not self._house.commit(*([after._finish()] if after else []), change):
            return None
        for mover in self._movers:
            metrics.MOVES[mover].inc()
        return change

    def _finish(self, sent: str | None = None, admission: Admission | None = None) -> Change:
        while (level := self.game.bot_on_turn) and self._may_play_on():
            self.add(self.play_as(level), "bot")
        at = self._now + timedelta(seconds=self._pace.seconds)  # the bots' time is not a person's loss
        return Change(self._before, stamp(self.game, at), self._entries(at, sent), admission, self._swept)

    def _may_play_on(self) -> bool:
        if not self._events:
            return True
        if len(self._events) >= BOT_EVENTS or self._pace.seconds >= BOT_SECONDS:
            return False
        # With every person out, no answer has a turn to wait for.
        return self._swept or any(seat.player == "human" and not seat.out for seat in self.game.seats)

    def _entries(self, at: datetime, sent: str | None = None) -> list[Entry]:
        first = self.game.version - len(self._events) + 1
        return [
            Entry(version, at, event, sent if version == first else None)
            for version, event in enumerate(self._events, first)
        ]

    def _memory(self, seat: int) -> list[SeenEvent]:
        if self._remembered is None:
            until = self._before.version if self._before else 0
            self._remembered = list(
                log.entries(self._house.database, self.game.id, max(0, until - MEMORY), until)
            )
        return [seen(entry, seat) for entry in (self._remembered + self._entries(self._now))[-MEMORY:]]
