"""What the benchmarks share: where the corpora are, and timing side by side."""

import os
import subprocess
import sys
import time
from pathlib import Path

DATA = Path(os.environ.get("AUCTOR_TEST_DATA", Path(__file__).parents[2] / "shared"))
CORPORA = DATA / "corpora"
AUCTOR = [sys.executable, "-m", "auctor"]


def race(name, ours, peer, repeats=5):
    """Run two callables in turn, after a warm-up of ours, and print the ratio of the best times."""
    ours()
    times = [(seconds(ours), seconds(peer)) for _ in range(repeats)]
    our_time, peer_time = map(min, zip(*times, strict=True))
    print(f"{name}: auctor {our_time:.3f} s, peer {peer_time:.3f} s, {peer_time / our_time:.1f}x")


def seconds(function):
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def process(*command):
    """Run a command to its end."""
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
