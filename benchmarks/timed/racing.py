"""Times one job on one input: our command, our library call, and each peer."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from common import AUCTOR

MOST_RUNS, ENOUGH_SECONDS = 3, 3
LONG_COMMAND = 8  # seconds; beyond this a call takes as long, since it saves only the start
LEAST_PATIENCE = 4  # seconds

_HERE = Path(__file__).parents[1]
_ENVIRONMENT = os.environ | {"PYTHONPATH": f"{_HERE}{os.pathsep}{_HERE.parent / 'tests'}"}


@dataclass(frozen=True)
class Run:
    """If it was `stopped`, the times are lower bounds."""

    whole: float
    call: float
    megabytes: float
    stopped: bool = False


@dataclass(frozen=True)
class Race:
    command: Run
    library: Run | None
    peer: Run | None  # the fastest
    peer_name: str


def run(command, limit=None, calls=False):
    """Time a process. With `calls` it is a worker, and reports its own times."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.time()
        # In a group of its own, so that stopping a peer also stops its workers.
        group = 0 if limit else None
        child = subprocess.Popen(
            command, stdout=output, stderr=errors, env=_ENVIRONMENT, process_group=group
        )
        timer = threading.Timer(limit, os.killpg, (child.pid, signal.SIGKILL))
        timer.start()
        _, status, usage = os.wait4(child.pid, 0)
        whole, child.returncode = time.time() - start, os.waitstatus_to_exitcode(status)
        timer.cancel()
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        if child.returncode and not (limit and whole >= limit):
            errors.seek(0)
            raise RuntimeError(errors.read().decode().strip().rpartition("\n")[2])
        output.seek(0)
        if lines := [list(map(float, line.split())) for line in output] if calls else []:
            return Run(lines[0][0] - start, min(took for _, took in lines), megabytes)
        return Run(whole, whole, megabytes, stopped=bool(child.returncode))


def worker(python, job, folder, *peer, limit=None):
    return run([python, "-m", "timed.worker", job.name, folder, *peer], limit, calls=True)


def race(job, folder, warm_up, peers_python):
    """A peer is stopped when it has run out of the job's patience, or another has beaten it."""
    run([*AUCTOR, *job.arguments(warm_up)])  # compiles the kernels
    commands = []
    while len(commands) < MOST_RUNS and sum(one.whole for one in commands) < ENOUGH_SECONDS:
        commands.append(run([*AUCTOR, *job.arguments(folder)]))
    command = min(commands, key=lambda one: one.whole)
    library = worker(sys.executable, job, folder) if command.whole < LONG_COMMAND else None
    limit, fastest, name = max(job.patience * command.whole, LEAST_PATIENCE), None, ""
    for peer in job.peers:
        timed = worker(peers_python, job, folder, peer, limit=limit)
        if not fastest or (timed.whole < limit and not timed.stopped):
            fastest, name, limit = timed, peer, min(limit, timed.whole)
    return Race(command, library, fastest, name)


def built(root, size, kind):
    """Made by another process, since a child's peak memory counts its parent's."""
    run([sys.executable, "-m", "timed.inputs", root / size, size, kind])
    return root / size
