"""A search on a Dask cluster.

A task counts one batch of numbered soups on one thread, and changes nothing but its own result. So Dask may run it again
when a worker is lost. Only the client adds batches up, and a census refuses a soup that it already has.
"""

from __future__ import annotations

import time
from collections import Counter, deque
from collections.abc import Generator
from concurrent.futures import CancelledError
from typing import Any

from . import _arguments as check
from . import _native
from .census import Census
from .errors import ClusterError, Error, InputError
from .pattern import Pattern

# A batch is sized to take this long: enough to pay for its start, and little to lose with a worker.
SECONDS_PER_BATCH = 2.0
# On a large cluster they take longer, so that the client has no more than this many to add up in a second.
BATCHES_PER_SECOND = 50
SMALLEST_BATCH = 100
# Each batch has to learn the common objects again, so near the end they shrink only by this factor.
MOST_SHRINKING = 4
# So that a thread has its next batch while the client hears of its last.
BATCHES_PER_THREAD = 2
# Dask gives a task up when some of its workers have died. It is then sent again, this often at most.
MOST_ATTEMPTS = 5
BETWEEN_LOOKS = 0.2


def count_batch(version: str, world: Pattern, seed: str, symmetry: str, soups: range) -> tuple[Census, float]:
    """Runs on a worker, and also returns the seconds that it took."""
    if version != _native.VERSION:
        raise ClusterError(f"a worker has Lifewright {_native.VERSION}, and the client has {version}")
    began, batch = time.monotonic(), _native.Search(world._document, seed, symmetry, (soups.start, soups.stop), 1)
    while not batch.work(SECONDS_PER_BATCH):
        pass
    return Census(batch.census()), time.monotonic() - began


def search(client: Any, world: Pattern, census: Census, numbers: range) -> Generator[Census, None, None]:
    """Add the soups of `numbers` that `census` lacks, and give it now and then."""
    if not hasattr(client, "nthreads"):
        raise check.wrong_type("client", "a dask.distributed.Client", client)
    if client.asynchronous:
        raise InputError("client must not be asynchronous")
    if client.status in ("closing", "closed"):
        raise ClusterError("the client is closed")
    import distributed

    seed, waiting = census.seed, deque(_gaps(numbers, census.ranges[census.seed]))
    running: dict[Any, range] = {}
    losses: Counter[int] = Counter()
    size, threads, counted_at = SMALLEST_BATCH, 1, float("-inf")
    try:
        while waiting or running:
            # Workers come and go, as the jobs of a queue do.
            if time.monotonic() - counted_at > SECONDS_PER_BATCH:
                threads, counted_at = max(1, sum(client.nthreads().values())), time.monotonic()
            while waiting and len(running) < BATCHES_PER_THREAD * threads:
                # Near the end batches shrink, so that all threads finish together.
                share = sum(gap.stop - gap.start for gap in waiting) // (BATCHES_PER_THREAD * threads)
                soups = _take(waiting, max(SMALLEST_BATCH, size // MOST_SHRINKING, min(size, share)))
                batch = client.submit(count_batch, _native.VERSION, world, seed, census.symmetry, soups, pure=False)
                running[batch] = soups
            for future in _finished(running):
                try:
                    part, seconds = future.result(timeout=BETWEEN_LOOKS)
                except distributed.TimeoutError:
                    # Its worker was lost before it handed the result over, and Dask is running it again.
                    continue
                except (distributed.KilledWorker, CancelledError):
                    soups = running.pop(future)
                    losses[soups.start] += 1
                    if losses[soups.start] >= MOST_ATTEMPTS:
                        raise
                    waiting.appendleft(soups)
                    continue
                del running[future]
                census = census._plus(part)
                wanted = max(SECONDS_PER_BATCH, threads / BATCHES_PER_SECOND)
                size = min(8 * size, int(part.soups * wanted / max(seconds, 1e-3)) + 1)
            yield census
    except Error:
        raise
    except Exception as error:
        raise ClusterError(f"the cluster could not finish the search: {error!r}") from error
    finally:
        # Dask drops the tasks whose futures are gone. An exception's traceback would keep them.
        for future in running:
            future.release()


def _finished(running: dict[Any, range]) -> list[Any]:
    """Those that have ended, after a short wait if there are none."""
    import distributed

    wait: Any = distributed.wait
    try:
        wait(list(running), timeout=BETWEEN_LOOKS, return_when="FIRST_COMPLETED")
    except (distributed.TimeoutError, CancelledError):
        pass
    return [future for future in running if future.done()]


def _gaps(numbers: range, counted: list[range]) -> list[range]:
    starts = [numbers.start, *(run.stop for run in counted)]
    stops = [*(run.start for run in counted), numbers.stop]
    return [range(start, stop) for start, stop in zip(starts, stops, strict=True) if start < stop]


def _take(waiting: deque[range], size: int) -> range:
    gap = waiting.popleft()
    if rest := gap[size:]:
        waiting.appendleft(rest)
    return gap[:size]
