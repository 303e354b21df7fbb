"""Many photos at once. They go fastest with a core each."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
WORKERS = min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 8)


def in_order(
    work: Callable[[Item], Outcome], items: Iterable[Item], workers: int = WORKERS
) -> Generator[Outcome, None, None]:
    """Only a few items are ahead of the reader at any time, so memory stays flat and stopping is quick."""
    pool, ahead = ThreadPoolExecutor(workers), deque[Future[Outcome]]()
    try:
        for item in items:
            ahead.append(pool.submit(work, item))
            while len(ahead) > 3 * workers or (ahead and ahead[0].done()):
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
