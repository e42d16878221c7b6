"""Time the soup search beside apgsearch, and compare what the two count.

apgsearch is compiled for one rule and one symmetry. Build it by its own instructions, and put each program in one folder
under the name RULE-SYMMETRY, such as b3s23-C1. It is run with `-t 1 -v 0`, so that it neither sends nor fetches anything.
Usage: python3 search.py FOLDER [--bin PATH] [--repeat N] [--soups N]

The programs take turns, and a time is the median. Exits 1 if more than 0.5% of the objects are counted differently
(docs/search.md says why some are), or if a ratio is below its target.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SEED = "benchmark"
# Ours over apgsearch on one thread, and ours on two threads over one.
TARGETS = (3.0, 1.7)
MOST_DIFFERENCE = 0.005


def timed(command: list[str], folder: str | None = None) -> tuple[float, str]:
    began = time.perf_counter()
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=True)
    return time.perf_counter() - began, done.stdout


def apgsearch(program: Path, soups: int) -> tuple[float, dict[str, int]]:
    with tempfile.TemporaryDirectory() as folder:
        seconds, _ = timed([str(program), "-t", "1", "-v", "0", "-L", "1", "-n", str(soups), "-s", SEED], folder)
        table = next(Path(folder).glob("log.*")).read_text().split("@CENSUS TABLE")[1].split("@")[0]
    return seconds, {code: int(count) for code, count in re.findall(r"(\S+) (\d+)", table)}


def ours(binary: str, program: Path, soups: int, threads: int) -> tuple[float, dict[str, int]]:
    rule, symmetry = program.name.rsplit("-", 1)
    options = f"--rule {rule} --symmetry {symmetry} --seed {SEED} --soups {soups} --threads {threads} --json"
    seconds, text = timed([binary, "search", *options.split()])
    return seconds, {row["apgcode"]: row["count"] for row in json.loads(text)["census"]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--bin", default="target/release/lifewright")
    parser.add_argument("--repeat", type=int, default=3)
    parser.add_argument("--soups", type=int, default=50_000)
    args, is_good = parser.parse_args(), True
    programs = sorted(args.folder.resolve().glob("*-*"))
    if not programs:
        sys.exit(f"{args.folder} has no program with a name such as b3s23-C1")
    print(
        "| Soups | apgsearch, a second | Ours | Ratio | Second thread | Counted differently |\n|---|---|---|---|---|---|"
    )
    for program in programs:
        rounds = [
            (apgsearch(program, args.soups), *(ours(args.bin, program, args.soups, threads) for threads in (1, 2)))
            for _ in range(args.repeat)
        ]
        other, one, two = (args.soups / statistics.median(runs[side][0] for runs in rounds) for side in range(3))
        wanted, found = rounds[0][0][1], rounds[0][1][1]
        difference = sum(abs(found.get(code, 0) - wanted.get(code, 0)) for code in {*found, *wanted})
        share = difference / sum(wanted.values())
        print(
            f"| {program.name} | {other:,.0f} | {one:,.0f} | {one / other:.2f} | {two / one:.2f} | {share:.2%} |",
            flush=True,
        )
        is_good &= share <= MOST_DIFFERENCE and one / other >= TARGETS[0] and two / one >= TARGETS[1]
    return 0 if is_good else 1


if __name__ == "__main__":
    sys.exit(main())
