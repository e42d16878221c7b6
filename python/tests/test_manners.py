"""Threads, Ctrl-C and fork. The work here has no end, so no test depends on how fast the machine is."""

import multiprocessing
import os
import pty
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import lifewright as lw

ENDLESS = {
    "advance": "chaos.advance(10**15)",
    "populations": "chaos.populations(10**7)",
    "identify": "chaos.identify(10**15)",
    "render": "chaos.render(generations=10**15)",
    "play": "chaos.play(10**15)",
    "search": "lw.search(soups=10**15)",
    "load": "os.mkfifo('pipe') or lw.load('pipe')",
}
START = "import os, threading, time, lifewright as lw\nchaos = lw.Pattern.random(500, 500, seed=1, rule='B34/S34', edges='wrap')\n"


@pytest.mark.parametrize("call", ENDLESS)
def test_other_threads_run_during_work_and_ctrl_c_ends_it(call):
    script = f"""{START}
def interrupt():
    for _ in range(30):
        time.sleep(0.01)
    os.kill(os.getpid(), {int(signal.SIGINT)})
try:
    threading.Thread(target=interrupt).start()
    {ENDLESS[call]}
except KeyboardInterrupt:
    print(lw.load("acorn").advance(5206).population)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120, check=False)
    assert (done.stdout, done.stderr, done.returncode) == ("633\n", "", 0)


def test_a_terminal_shows_progress():
    ours, theirs = pty.openpty()
    with subprocess.Popen([sys.executable, "-c", START + ENDLESS["advance"]], stderr=theirs) as child:
        try:
            os.close(theirs)
            assert b"Running... 0% generation" in os.read(ours, 1000)
        finally:
            child.kill()
            os.close(ours)


def work(seed):
    board = lw.Pattern.random(2000, 2000, seed=seed, rule="HighLife").advance(40, threads=2)
    return board, lw.search(seed, 50, threads=2), lw.Pattern.random(9, 9).name


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_it_works_after_a_fork_and_on_many_threads():
    expected = [work(seed)[:2] for seed in range(4)]
    with ThreadPoolExecutor(4) as threads:
        during = threads.map(work, range(4))
        with multiprocessing.get_context("fork").Pool(4) as children:
            forked = children.map_async(work, range(4), chunksize=1).get(timeout=300)
        assert [it[:2] for it in forked] == [it[:2] for it in during] == expected
    assert len({name for _, _, name in forked}) == 4
