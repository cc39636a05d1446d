"""A large corpus for timing: `python benchmarks/library.py FOLDER [MEGABYTES]`.

It repeats the British novels. Each copy respells the rare words, so the vocabulary keeps growing,
at about the square root of the size, as it does in real libraries (Heaps' law).
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path

from common import CORPORA

WORD = re.compile(r"([A-Za-z]+)")
RARE = 3  # occurrences in all the novels
RESPELLED = 0.7


def build(folder, megabytes=300):
    paths = sorted((CORPORA / "british_fiction" / "corpus").glob("*.txt"))
    novels = {path.stem: WORD.split(path.read_text(encoding="utf-8")) for path in paths}
    counts = Counter(word for pieces in novels.values() for word in pieces[1::2])
    rare = sorted(word for word, count in counts.items() if count <= RARE)
    folder.mkdir(parents=True, exist_ok=True)
    chance, size, copy = random.Random(0), 0, 0
    while size < megabytes * 10**6:
        respelled = {
            word: word + "".join(chance.choices("aeilnorst", k=2))
            for word in chance.sample(rare, int(RESPELLED * len(rare)) if copy else 0)
        }
        for name, pieces in novels.items():
            if size < megabytes * 10**6:
                text = "".join(map(respelled.get, pieces, pieces))
                size += (folder / f"{name}{copy}.txt").write_bytes(text.encode())
        copy += 1


if __name__ == "__main__":
    build(Path(sys.argv[1]), *map(int, sys.argv[2:]))
