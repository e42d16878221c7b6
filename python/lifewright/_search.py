"""A search: where it starts, who counts its soups, and how it is saved."""

from __future__ import annotations

import math
import secrets
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import chain, islice
from time import monotonic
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
# A large page takes long to draw, so there is this much more time between two saves than one takes.
WORK_PER_SAVE = 20
DEFAULT_SOUPS = 10_000
# More than any search will run.
ENDLESS = 10**15
# The most given soups that are held at once.
BATCH = 4096


def search(
    seed: str | Integer | None = None,
    soups: Integer | None = None,
    rule: str | None = None,
    symmetry: str = "C1",
    *,
    time: float | None = None,
    patterns: Iterable[Pattern] | None = None,
    output: Path | None = None,
    shard: Sequence[Integer] | None = None,
    threads: Integer | None = None,
    client: Client | None = None,
    rules_dir: Folders = None,
) -> Census:
    """Run random soups to their end, and count what they leave. The census never depends on where they run.

    Args:
        seed: Any text. It gives the same soups here and on Catagolue. The default is that of `output`, or a new one.
        soups: How many, in all shards together. The default is 10,000, or no limit with `time` or `patterns`.
        rule: Any with two states, or a Generations rule, on the endless plane. The default is Life, or that of `patterns`.
        symmetry: Catagolue's name for the kind of soup, such as D8_1.
        time: The search ends after this many seconds.
        patterns: The soups, in place of random ones. They are taken as they are needed, so a generator need not end.
        output: A file in which the census is saved as it grows. If it holds a part of this search, from Python or from
            the command line, the search goes on from there. It is JSON, unless the name ends in .csv or .html.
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
    seconds = math.inf if time is None else check.real(time, "time", 0, math.inf)
    default = DEFAULT_SOUPS if time is None and patterns is None else ENDLESS
    numbers, given = _numbers(default if soups is None else soups, shard), None
    if patterns is None:
        world = Pattern(rule="B3/S23" if rule is None else rule, rules_dir=rules_dir)
    elif (symmetry, shard, client) != ("C1", None, None):
        raise InputError("patterns= cannot be combined with symmetry=, shard= or client=")
    else:
        rest = (check.instance(it, "each of patterns", Pattern) for it in check.iterable(patterns, "patterns"))
        if (first := next(rest, None)) is None:
            raise InputError("patterns has no soups")
        world = first if rule is None else Pattern(rule=rule, rules_dir=rules_dir)
        given = islice(_in_rule(chain([first], rest), None if rule else first.rule), numbers.stop)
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
            seed = Census(earlier).seed if earlier else None
        if seed is None:
            seed = secrets.token_hex(4) if given is None or first is None else _native.seed_of_given(first._document)
        most_threads = check.count(threads, "threads", check.U32) or 0
        kind = check.text(symmetry, "symmetry") if given is None else None
        local = _native.Search(world._document, seed, kind, (numbers.start, numbers.stop), most_threads)
        if file and earlier:
            local.resume(file, earlier)
        start = Census(local.census())
        if given is not None:
            growing = _with_given(local, given, start.soups)
        else:
            growing = _locally(local) if client is None else _cluster.search(client, world, start, numbers)
        census = _follow(start, stack.enter_context(closing(growing)), numbers.stop - numbers.start, seconds, file)
    census._warn_if_mixed()
    return census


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


def _in_rule(patterns: Iterator[Pattern], rule: str | None) -> Iterator[Pattern]:
    for pattern in patterns:
        if rule not in (None, pattern.rule):
            raise InputError(f"a soup is in {pattern.rule}, and the first is in {rule}; rule= runs all in one")
        yield pattern


def _with_given(local: _native.Search, patterns: Iterator[Pattern], counted: int) -> Generator[Census, None, None]:
    def batch() -> Iterator[_native.Document]:
        began = monotonic()
        for pattern in islice(patterns, BATCH):
            yield pattern._document
            if monotonic() - began > SLICE:
                return

    given = 0
    while soups := list(batch()):
        given += len(soups)
        local.give(soups)
        yield from _locally(local)
    if given < counted:
        raise InputError("patterns has fewer soups than the census has counted")


def _follow(
    start: Census, growing: Generator[Census, None, None], soups: int, seconds: float, file: _native.CensusFile | None
) -> Census:
    """Show and save the census as it grows."""
    census, began = start, monotonic()
    saved_soups, next_save = start.soups, began + BETWEEN_SAVES
    try:
        with Bar("Searching") as bar:
            try:
                for census in growing:
                    now = monotonic()
                    if now - began >= seconds:
                        break
                    rate = (census.soups - start.soups) / max(now - began, 1e-3)
                    share = max(census.soups / max(soups, 1), (now - began) / seconds)
                    bar.update(share, f"{census.soups:,} soups, {rate:,.0f} a second")
                    if file and census.soups > saved_soups and now >= next_save and file.is_resumable():
                        file.save(census._census)
                        saved_soups = census.soups
                        next_save = now + max(BETWEEN_SAVES, (monotonic() - now) * WORK_PER_SAVE)
            finally:
                # An empty shard is saved too, as a merge will look for its file.
                if file and (census.soups > saved_soups or soups == 0):
                    file.save(census._census)
    except BaseException as stop:
        stop.census = census  # type: ignore[attr-defined]
        raise
    return census
