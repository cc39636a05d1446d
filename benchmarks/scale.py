"""Tables of a large corpus: `python benchmarks/scale.py [MEGABYTES]`.

The corpus repeats the British novels. Each copy respells most of the rare words, so that the
vocabulary keeps growing: from 63,000 spellings in 29 MB to 260,000 in 300 MB.
"""

import random
import re
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from common import AUCTOR, CORPORA, PEERS, process, processes, race

WORD = re.compile(r"([A-Za-z]+)")
RARE = 3  # occurrences in all the novels
RESPELLED = 0.7


def build(folder, megabytes=300):
    paths = sorted((CORPORA / "british_fiction" / "corpus").glob("*.txt"))
    novels = {path.stem: WORD.split(path.read_text(encoding="utf-8")) for path in paths}
    counts = Counter(word for pieces in novels.values() for word in pieces[1::2])
    rare = sorted(word for word, count in counts.items() if count <= RARE)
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
    with tempfile.TemporaryDirectory() as folder:
        # Built elsewhere, since a child's peak memory counts its parent's.
        with ProcessPoolExecutor(1) as builder:
            builder.submit(build, Path(folder), *map(int, sys.argv[1:])).result()
        processes("distances", ["distances", folder], [PEERS / "distances.py", folder], 2)
        print(f"features: peak memory {process(*AUCTOR, 'features', folder):.0f} MB")

        import auctor

        for features in ("words", "chars:4"):
            race(
                f"{features} on two threads, with one thread as the peer",
                lambda name=features: auctor.feature_table(folder, features=name, jobs=2),
                lambda name=features: auctor.feature_table(folder, features=name, jobs=1),
                repeats=2,
            )
