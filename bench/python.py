"""Time the Python package beside python-lifelib, plain NumPy and the command line.

Needs: g++, and `pip install '.[dask]' python-lifelib==2.5.6`.
Usage: python python.py [--bin PATH] [--repeat N] [WORKLOAD ...]

The two sides take turns, and a time is the median. The ratio is the other's time over ours. Ours has one thread, as the
others do. Exits 1 if results differ or a ratio is below its target.
"""

import argparse
import importlib
import importlib.util
import itertools
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import lifewright as lw

# Ours and the other. Each gives a result, and the two must be equal.
Pair = tuple[Callable[[], object], Callable[[], object]]

GLIDER = "bo$2bo$3o!"
SOUPS = 100_000


@cache
def lifelib_session() -> Any:
    """From a private copy, because lifelib compiles in place."""
    spec, work = importlib.util.find_spec("lifelib"), Path(tempfile.gettempdir()) / "life-peers-python"
    if spec is None or spec.origin is None:
        sys.exit("pip install python-lifelib==2.5.6")
    if not work.exists():
        shutil.copytree(Path(spec.origin).parent, work / "lifelib")
    sys.path.insert(0, str(work))
    return importlib.import_module("lifelib").load_rules("b3s23")


@contextmanager
def collisions(gliders: int) -> Iterator[Pair]:
    """Build 10,000 different starts, run each for 256 generations, and hash it. The result is how many ends differ."""
    first = lw.Pattern(GLIDER)
    phases = [[turned.advance(phase).at_origin() for phase in range(4)] for turned in (first.flip_x(), first.rotate(2))]
    if gliders == 2:
        places = itertools.product(range(2), range(4), range(10, 60), range(-12, 13))
        starts = [[(way, phase, x, way * x + lane)] for way, phase, x, lane in places]
    else:
        others = itertools.product(range(4), range(-5, 5), range(10, 15), range(-5, 5), range(10, 15))
        starts = [[(0, phase, x, lane), (1, 0, far, far + other)] for phase, lane, x, other, far in others]

    def ours() -> int:
        hashes = set()
        for start in starts:
            pattern = first
            for way, phase, x, y in start:
                pattern = pattern | phases[way][phase].shift(x, y)
            hashes.add(hash(pattern.advance(256).at_origin()))
        return len(hashes)

    session = lifelib_session()

    def theirs() -> int:
        # A new tree, or it would remember the last repeat.
        tree, hashes = session.lifetree(n_layers=1), set()
        glider = tree.pattern(GLIDER)
        parts = [[tree.pattern(phase.rle().splitlines()[-1]) for phase in way] for way in phases]
        for start in starts:
            pattern = glider
            for way, phase, x, y in start:
                pattern = pattern | parts[way][phase].shift(x, y)
            hashes.add(pattern[256].digest())
        return len(hashes)

    yield ours, theirs


def numpy_step(board: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """On a torus. Columns are summed first, which takes half as long as adding eight shifted copies."""
    padded = np.pad(board, 1, mode="wrap")
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    sums = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
    return np.asarray((sums == 3) | ((sums == 4) & board.view(bool))).view(np.uint8)


@contextmanager
def array() -> Iterator[Pair]:
    """A 4096 x 4096 array in, one step on a torus, and out again."""
    board = np.random.default_rng(1).integers(0, 2, (4096, 4096), np.uint8)
    yield lambda: lw.Pattern.from_array(board, edges="wrap").advance(1, threads=1).to_array(), lambda: numpy_step(board)


@contextmanager
def dask(binary: Path) -> Iterator[Pair]:
    """A search on a cluster of one worker with one thread, which is already running."""
    distributed: Any = importlib.import_module("distributed")
    command: list[str | Path] = [binary, "search", "--seed=abc", f"--soups={SOUPS}", "--threads=1", "--json"]
    with distributed.Client(n_workers=1, threads_per_worker=1, dashboard_address=None) as client:
        lw.search(soups=1, client=client)
        yield (
            lambda: lw.search(seed="abc", soups=SOUPS, client=client),
            lambda: lw.Census.from_json(subprocess.check_output(command, text=True)),
        )


def timed(work: Callable[[], object]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bin", type=Path, default=Path(__file__).parent.parent / "target/release/lifewright")
    parser.add_argument("--repeat", type=int, default=5)
    parser.add_argument("workloads", nargs="*")
    args = parser.parse_args()
    workloads: dict[str, tuple[Any, str, float]] = {
        "two-gliders": (partial(collisions, 2), "lifelib", 3),
        "three-gliders": (partial(collisions, 3), "lifelib", 3),
        "array": (array, "NumPy", 3),
        "dask": (partial(dask, args.bin), "command line", 0.9),
    }
    lw.show_progress(False)
    failed = False
    for name in args.workloads or workloads:
        prepare, other, target = workloads[name]
        seconds, agree = [], True
        with prepare() as (ours, theirs):
            for _ in range(args.repeat):
                (our_time, our_result), (their_time, their_result) = timed(ours), timed(theirs)
                seconds.append((our_time, their_time))
                agree &= bool(np.all(our_result == their_result))
        our_time, their_time = map(statistics.median, zip(*seconds, strict=True))
        ratio = their_time / our_time
        verdict = "RESULTS DIFFER" if not agree else f"BELOW {target}" if ratio < target else ""
        print(f"{name:14} {other:12} {their_time:8.4f} s   ours {our_time:8.4f} s   ratio {ratio:5.2f}  {verdict}")
        failed |= bool(verdict)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
