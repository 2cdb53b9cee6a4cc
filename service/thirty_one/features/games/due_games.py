"""What the server does without a request: it ends turns on the clock, plays bots, and expires games."""

from functools import partial

from thirty_one.engine.clock import as_timed_out, deadline, expires_at, turn_of
from thirty_one.engine.events import GameEnded
from thirty_one.engine.seating import STAND_IN
from thirty_one.engine.words import EndReason
from thirty_one.features.games import metrics
from thirty_one.features.games.due_priority import DuePriority, due_priority
from thirty_one.features.games.due_queue import DueQueue
from thirty_one.features.games.pending_change import PendingChange
from thirty_one.features.games.storage.due_games import lease_due_games, postpone
from thirty_one.features.games.writing import GameWrite, write_games
from thirty_one.infra.jobs import run_logging_failure
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.scheduling import Priority, TimeSlicer

POLL_SECONDS = 0.25

_CPU_PRIORITY = {
    DuePriority.CLOCK: Priority.REQUEST,
    DuePriority.AWAITED_BOTS: Priority.AWAITED,
    DuePriority.BOTS_AFTER_A_MISSED_TURN: Priority.BULK,
    DuePriority.UNATTENDED_BOTS: Priority.IDLE,
}


def dispatch_due_games(runtime: Runtime) -> None:
    """Leases as many due games as there are free slots, and starts work on each."""
    queue = runtime.singleton(DueQueue)
    due = [] if runtime.waiters.closed else lease_due_games(runtime.database, queue.room)
    for game_id, priority in due:
        work = partial(process_due_game, runtime, game_id)
        queue.start(game_id, priority, partial(run_logging_failure, work, game_id=game_id))
    if not due:
        queue.sleep(POLL_SECONDS)


def process_due_game(runtime: Runtime, game_id: str) -> None:
    """If a person's move gets in first, it counts, and there is then nothing left to do."""

    def decide(write: GameWrite) -> tuple[PendingChange, float | None]:
        change = write.open(game_id)
        change.in_background = True
        change.slicer = TimeSlicer(_CPU_PRIORITY[due_priority(change.game)])
        # The bots that follow a clock's move are separate work, so that they hold up no other clock.
        change.bots_play = change.game.bot_on_turn is not None
        game, time_is_up = change.game, deadline(change.game)
        if time_is_up and time_is_up <= change.now:
            _finish_the_turn(change)
            return change, (change.now - time_is_up).total_seconds()
        if not (game.over or game.bot_on_turn) and expires_at(game) <= change.now:
            change.add([GameEnded(EndReason.EXPIRED)])
        return change, None

    change, clock_lag = write_games(runtime, decide)
    if change.is_empty:
        postpone(runtime.database, change.game)
    if clock_lag is not None:
        metrics.CLOCK_LAG.observe(clock_lag)


def _finish_the_turn(change: PendingChange) -> None:
    seat, turn = change.game.in_play.turn, turn_of(change.game.in_play)
    while change.game.round and turn_of(change.game.round) == turn:
        change.add_move(as_timed_out(change.ask_bot(STAND_IN), seat), metrics.MOVES_BY_THE_CLOCK)
