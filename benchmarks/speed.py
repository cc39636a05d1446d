"""Times every analysis, method and reader beside its fastest peer, and prints a Markdown table.

python -m venv peers && peers/bin/pip install -r benchmarks/requirements.txt
python benchmarks/speed.py --peers peers/bin/python [JOB...] [--sizes SIZE...]
"""

import argparse
import sys
import tempfile
from pathlib import Path

from timed.jobs import JOBS, SIZES
from timed.racing import built, race

TENFOLD = (("medium", "large"), ("2,500", "25,000"))


def cell(result):
    """Seconds and peak MB of the command; then times as fast as the peer, as command and call."""
    command, library, peer = result.command, result.library, result.peer
    text = f"{command.whole:.{2 if command.whole < 1 else 1}f} s, {command.megabytes:,.0f} MB"
    if not peer:
        return text
    over, ratio = ">" * peer.stopped, peer.whole / command.whole
    mark = "**" if round(ratio, 1) < 2 else ""
    call = f" ({peer.call / library.call:.1f}×)" if library and not peer.stopped else ""
    return f"{text}, {mark}{over}{ratio:.1f}×{mark}{call}"


def growth(results):
    return ", ".join(
        f"{results[large].command.whole / results[small].command.whole:.1f}"
        for small, large in TENFOLD
        if small in results and large in results
    )


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def main(root, jobs, sizes, peers_python):
    """The table goes to stdout, and each timing in full to stderr."""
    row("Job", *sizes, "Tenfold")
    row(*["---"] * (len(sizes) + 2))
    failures = 0
    for job in jobs:
        results = {}
        for size in (size for size in sizes if size in job.sizes):
            try:
                folders = built(root, size, job.format), built(root, "small", job.format)
                results[size] = race(job, *folders, peers_python)
                print(job.name, size, results[size], file=sys.stderr)
            except RuntimeError as error:
                print(job.name, size, "failed:", error, file=sys.stderr)
                failures += 1
        cells = (cell(results[size]) if size in results else "" for size in sizes)
        row(job.name, *cells, growth(results))
    return int(failures > 0)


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
