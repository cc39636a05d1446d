"""What the command line prints: results on stdout, everything else on stderr."""

import re
import shutil
import sys
import time

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_QUIET_SECONDS = 2.0


def show(text: str) -> None:
    """Print a result. Control characters in users' names must not reach a terminal."""
    print(_CONTROLS.sub("\ufffd", text))


def tell(text: str) -> None:
    """Print a warning, an error or a note."""
    print(_CONTROLS.sub("\ufffd", text), file=sys.stderr)


class ProgressLine:
    """Shows progress once a run proves long: in place on a terminal, else a line now and then."""

    def __init__(self) -> None:
        self._terminal = sys.stderr.isatty()
        self._start = time.monotonic()
        self._next = self._start + _QUIET_SECONDS
        self._open: dict[str, str] = {}
        self._shown = 0

    def __call__(self, stage: str, done: int, total: int) -> None:
        self._open[stage] = f"{stage} {done}/{total}"
        if done == total:
            del self._open[stage]
        now = time.monotonic()
        if now < self._next or not self._open:
            return
        line = f"[{now - self._start:.0f} s] {' > '.join(self._open.values())}"
        self._next = now + (0.1 if self._terminal else 5.0)
        if self._terminal:
            self.clear()
            line = line[: shutil.get_terminal_size().columns - 1]
            self._shown = len(line)
        print(line, end="" if self._terminal else "\n", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._shown:
            print("\r" + " " * self._shown + "\r", end="", file=sys.stderr, flush=True)
            self._shown = 0
