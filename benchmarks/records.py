"""The checker's time and memory, up to the longest game."""

import tempfile
import tracemalloc
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Line, seconds
from tests.support.history import endless
from tests.support.server import run
from thirty_one.engine.events import GameEnded
from thirty_one.engine.record import MOST_BYTES, read_record, write_record
from thirty_one.engine.verify import verify
from thirty_one.engine.words import EndReason


def records() -> Iterator[Line]:
    costs = [_cost(events) for events in (5000, 15_000, 50_000)]
    for events, size, taken, peak in costs:
        yield (
            f"{events:,} events, {size / 2**20:.1f} MB: {taken:.2f} s, {peak / 2**20:.1f} MB at the peak",
            None,
        )
    time, memory = (costs[-1][place] / costs[0][place] / 10 for place in (2, 3))
    yield (
        f"an event of the longest takes {time:.2f} of the time and {memory:.2f} of the memory",
        max(time, memory) < 1.3,
    )
    with tempfile.NamedTemporaryFile() as file:
        file.truncate(100 * MOST_BYTES)
        taken = seconds(lambda: run("verify", Path(file.name)))
    yield f"the command refuses a file of {100 * MOST_BYTES >> 30} GB in {taken:.2f} s; target 1", taken <= 1


def _cost(events: int) -> tuple[int, int, float, int]:
    table = endless(events)
    table.add([GameEnded(EndReason.OPERATOR)])
    saved = write_record(table.game, table.log)
    del table  # or each collection would look through it
    taken = min(seconds(lambda: verify(read_record(saved))) for _ in range(3))
    tracemalloc.start()
    verify(read_record(saved))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return events, len(saved), taken, peak
