"""Makes one side's call in a process of its own: `python -m timed.worker JOB FOLDER [PEER]`.

For each call it prints when it ended and how long it took. The first includes the imports, so a
quick call is made again.
"""

import contextlib
import gc
import io
import sys
import time
from functools import partial
from importlib import import_module
from pathlib import Path

from timed.jobs import JOBS

MOST_CALLS, ENOUGH_SECONDS = 3, 2.5


def peer_call(peer):
    name, _, argument = peer.partition(":")
    module, function = name.split(".")
    return partial(
        getattr(import_module(f"peers.{module}"), function), *[argument] * bool(argument)
    )


if __name__ == "__main__":
    job, folder, *peer = sys.argv[1:]
    call = peer_call(*peer) if peer else JOBS[job].call
    spent = 0
    for _ in range(MOST_CALLS):
        start = time.time()
        with contextlib.redirect_stdout(io.StringIO()):
            call(Path(folder))
        end = time.time()
        print(end, end - start, flush=True)
        if (spent := spent + end - start) > ENOUGH_SECONDS:
            break
        gc.collect()
