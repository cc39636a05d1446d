"""What the benchmarks share: where the corpora are, and timing side by side."""

import os
import subprocess
import sys
import time
from pathlib import Path

DATA = Path(os.environ.get("AUCTOR_TEST_DATA", Path(__file__).parents[2] / "shared"))
CORPORA = DATA / "corpora"
PEERS = Path(__file__).parent / "peers"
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
    """Run a command to its end, and give its peak memory in MB."""
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def processes(name, ours, peer, repeats):
    """Race a command of ours against a script, and print the peak memory of both."""
    memory = {}
    race(
        name,
        lambda: memory.update(auctor=process(*AUCTOR, *ours)),
        lambda: memory.update(peer=process(sys.executable, *peer)),
        repeats,
    )
    print(f"  peak memory: auctor {memory['auctor']:.0f} MB, peer {memory['peer']:.0f} MB")
