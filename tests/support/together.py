from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from typing import TypeVar

T = TypeVar("T")


def together(jobs: Iterable[Callable[[], T]]) -> list[T]:
    """Runs the jobs at the same moment, a thread each."""
    queued = list(jobs)
    start = Barrier(len(queued))

    def run(job: Callable[[], T]) -> T:
        start.wait()
        return job()

    with ThreadPoolExecutor(len(queued)) as threads:
        return list(threads.map(run, queued))
