"""Times every analysis, method and reader beside its fastest peer, and prints a Markdown table.

python -m venv peers && peers/bin/pip install -r benchmarks/requirements.txt
python benchmarks/speed.py --peers peers/bin/python [JOB...] [--sizes SIZE...]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from common import AUCTOR
from timed.jobs import JOBS, SIZES

HERE = Path(__file__).parent
PATIENCE, LEAST_PATIENCE = 3, 5  # a peer gets so many times our command's time, or these seconds
MOST_RUNS, ENOUGH_SECONDS = 3, 2

_ENVIRONMENT = os.environ | {"PYTHONPATH": f"{HERE}{os.pathsep}{HERE.parent / 'tests'}"}


@dataclass(frozen=True)
class Run:
    """If it was `stopped`, the times are lower bounds."""

    whole: float
    call: float
    megabytes: float
    stopped: bool = False


def run(command, limit=None, calls=False):
    """Time a process. With `calls` it is a worker, and reports its own times."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.time()
        child = subprocess.Popen(command, stdout=output, stderr=errors, env=_ENVIRONMENT)
        timer = threading.Timer(limit, child.kill)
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
    """Our command, our call, and the fastest peer."""
    run([*AUCTOR, *job.arguments(warm_up)])  # compiles the kernels
    commands = []
    while len(commands) < MOST_RUNS and sum(one.whole for one in commands) < ENOUGH_SECONDS:
        commands.append(run([*AUCTOR, *job.arguments(folder)]))
    command = min(commands, key=lambda one: one.whole)
    call, peers = worker(sys.executable, job, folder), {}
    limit = max(PATIENCE * command.whole, LEAST_PATIENCE)
    for peer in job.peers:
        peers[peer] = worker(peers_python, job, folder, peer, limit=limit)
        limit = min(limit, peers[peer].whole)
    return command, call, min(peers.items(), key=lambda pair: pair[1].whole, default=None)


def cells(command, call, fastest):
    ours = [f"{command.whole:.2f}", f"{call.call:.2f}", f"{command.megabytes:,.0f}"]
    if not fastest:
        return [*ours, *[""] * 5]
    name, peer = fastest
    over = "> " * peer.stopped
    theirs = [name, f"{over}{peer.whole:.2f}", f"{over}{peer.megabytes:,.0f}"]
    ratios = peer.whole / command.whole, peer.call / call.call
    return [*ours, *theirs, *(f"{over}{ratio:.1f}" for ratio in ratios)]


def built(root, size, kind):
    """Made by another process, since a child's peak memory counts its parent's."""
    run([sys.executable, "-m", "timed.inputs", root / size, size, kind])
    return root / size


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def main(root, jobs, sizes, peers_python):
    ours = "Command, s", "Call, s", "MB"
    heads = "Job", "Input", *ours, "Peer", "Script, s", "MB", "Command, ×", "Call, ×"
    row(*heads)
    row(*["---"] * len(heads))
    failed = False
    for job in jobs:
        for size in (size for size in sizes if size in job.sizes):
            try:
                folders = built(root, size, job.format), built(root, "small", job.format)
                row(job.name, size, *cells(*race(job, *folders, peers_python)))
            except RuntimeError as error:
                row(job.name, size, f"Failed: {error}")
                failed = True
    return int(failed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", help=f"all if absent: {', '.join(JOBS)}")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--inputs", type=Path, help="a folder that keeps the inputs for next time")
    parser.add_argument("--peers", default=sys.executable, help="the Python that has the peers")
    given = parser.parse_args()
    if unknown := [name for name in given.jobs if name not in JOBS]:
        parser.error(f"there is no job {unknown[0]!r}")
    with tempfile.TemporaryDirectory() as scratch:
        chosen = [JOBS[name] for name in given.jobs or JOBS]
        sys.exit(main(given.inputs or Path(scratch), chosen, given.sizes, given.peers))
