"""`attribute` with 2,500 and 25,000 known texts by 500 authors: `python benchmarks/many_texts.py`.

The texts are 200-word pieces of the British novels, and an "author" is a run of 51 of them, the
last of which is questioned. That serves for time and memory, not for accuracy.
"""

import tempfile
import time
from pathlib import Path

from common import AUCTOR, CORPORA, process

AUTHORS, PIECES, WORDS = 500, 50, 200


def write(folder):
    novels = sorted((CORPORA / "british_fiction" / "corpus").glob("*.txt"))
    words = " ".join(novel.read_text(encoding="utf-8") for novel in novels).split()
    for name in ("5", "50", "questioned"):
        (folder / name).mkdir()
    for number in range(AUTHORS * (PIECES + 1)):
        author, piece = divmod(number, PIECES + 1)
        text = " ".join(words[number * WORDS : (number + 1) * WORDS])
        homes = ["questioned"] if piece == PIECES else ["50"] if piece % 10 else ["5", "50"]
        for home in homes:
            (folder / home / f"A{author}_{piece}.txt").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write(folder)
        for each in (5, 50):
            start = time.perf_counter()
            memory = process(*AUCTOR, "attribute", folder / str(each), folder / "questioned")
            print(f"{AUTHORS * each:,} texts: {time.perf_counter() - start:.1f} s, {memory:.0f} MB")
