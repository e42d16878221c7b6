"""A search: where it starts, who counts its soups, and how it is saved."""

from __future__ import annotations

import secrets
import time
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from . import _arguments as check
from . import _cluster, _native
from ._arguments import Folders, Integer, Path
from ._progress import Bar
from .census import Census
from .errors import InputError
from .pattern import Pattern

if TYPE_CHECKING:
    from distributed import Client

# In seconds. Ctrl-C loses at most the first, and a kill the second.
SLICE = 0.25
BETWEEN_SAVES = 2.0


def search(
    seed: str | Integer | None = None,
    soups: Integer = 10_000,
    rule: str = "B3/S23",
    symmetry: str = "C1",
    *,
    output: Path | None = None,
    shard: Sequence[Integer] | None = None,
    threads: Integer | None = None,
    client: Client | None = None,
    rules_dir: Folders = None,
) -> Census:
    """Run random soups to their end, and count what they leave. The census never depends on where they run.

    Args:
        seed: Any text. It gives the same soups here and on Catagolue. The default is that of `output`, or a new one.
        soups: How many, in all shards together.
        rule: Any rule with two states on the endless plane.
        symmetry: Catagolue's name for the kind of soup.
        output: A file in which the census is saved as it grows. If it holds a part of this search, from Python or from
            the command line, the search goes on from there.
        shard: (i, n) runs only part i of n, counted from 1.
        threads: The most to use on this machine. The default is one for each core.
        client: A Dask client, whose cluster then runs the soups.
        rules_dir: One or more folders with rule files, besides your own.

    If the search is cut short, the exception's attribute `census` has what was counted.

    >>> lw.search(seed="abc", soups=100, output="abc.json").soups
    100
    >>> lw.search(soups=300, output="abc.json") == lw.search(seed="abc", soups=300)
    True
    """
    check.choice(symmetry, "symmetry", ["C1"])
    world, numbers = Pattern(rule=rule, rules_dir=rules_dir), _numbers(soups, shard)
    if shard is not None and seed is None:
        raise InputError("shards must share their soups, so shard= needs seed=")
    if client is not None and threads is not None:
        raise InputError("threads= is for this machine; a cluster uses the threads of its workers")
    seed = None if seed is None else check.text_or_integer(seed, "seed")
    with ExitStack() as stack:
        file = (
            None if output is None else stack.enter_context(closing(_native.CensusFile(check.path(output, "output"))))
        )
        earlier = file.earlier() if file else None
        if seed is None:
            seed = Census(earlier).seed if earlier else secrets.token_hex(4)
        most_threads = check.count(threads, "threads", check.U32) or 0
        local = _native.Search(world._document, seed, numbers.start, numbers.stop, most_threads)
        if file and earlier:
            local.resume(file, earlier)
        start = Census(local.census())
        growing = _locally(local) if client is None else _cluster.search(client, world, start, numbers)
        return _follow(start, stack.enter_context(closing(growing)), numbers.stop - numbers.start, file)


def _numbers(soups: Integer, shard: Sequence[Integer] | None) -> range:
    total = check.integer(soups, "soups", 1, check.U64)
    part, parts = (1, 1) if shard is None else check.fields(shard, "shard", "i", "n")
    parts = check.integer(parts, "the number of shards", 1)
    part = check.integer(part, "the shard", 1, parts)
    return range(total * (part - 1) // parts, total * part // parts)


def _locally(local: _native.Search) -> Generator[Census, None, None]:
    is_done = False
    while not is_done:
        is_done = local.work(SLICE)
        yield Census(local.census())


def _follow(
    start: Census, growing: Generator[Census, None, None], soups: int, file: _native.CensusFile | None
) -> Census:
    """Show and save the census as it grows."""
    census, began = start, time.monotonic()
    saved_soups, saved_at = start.soups, began
    try:
        with Bar("Searching") as bar:
            try:
                for census in growing:
                    now = time.monotonic()
                    rate = (census.soups - start.soups) / max(now - began, 1e-3)
                    bar.update(census.soups / max(soups, 1), f"{census.soups:,} soups, {rate:,.0f} a second")
                    if file and census.soups > saved_soups and now - saved_at >= BETWEEN_SAVES and file.is_resumable():
                        file.save(census._census)
                        saved_soups, saved_at = census.soups, time.monotonic()
            finally:
                # An empty shard is saved too, as a merge will look for its file.
                if file and (census.soups > saved_soups or soups == 0):
                    file.save(census._census)
    except BaseException as stop:
        stop.census = census  # type: ignore[attr-defined]
        raise
    return census
