"""The order in which computations get the worker. These count turns, and measure no time."""

import time

import gevent

from thirty_one.infra.scheduling import Priority, TimeSlicer


def compute(name, priority, steps, turns):
    slicer = TimeSlicer(priority)
    for _ in range(steps):
        slicer.yield_if_due()
        turns.append(name)
        time.sleep(0.003)  # unpatched, so it holds the worker as a computation does


def test_a_request_goes_ahead_of_any_number_of_long_jobs():
    turns = []
    long_jobs = [gevent.spawn(compute, "bulk", Priority.BULK, 3, turns) for _ in range(20)]
    while len(turns) < 5:
        gevent.sleep(0.001)
    compute("request", Priority.REQUEST, 5, turns)
    gevent.joinall(long_jobs, raise_error=True)
    first = turns.index("request")
    assert turns[first : first + 6].count("request") == 5


def test_equal_jobs_take_turns_and_the_lowest_priority_still_gets_some():
    turns = []
    jobs = [("a", Priority.AWAITED, 15), ("b", Priority.AWAITED, 15), ("idle", Priority.IDLE, 10)]
    gevent.joinall([gevent.spawn(compute, *job, turns) for job in jobs], raise_error=True)
    assert min(turns[:20].count("a"), turns[:20].count("b")) >= 3
    assert 1 <= turns[:20].count("idle") <= 2
