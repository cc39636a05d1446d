"""Finding repeats among 500 and among 5,000 articles of C50: `python benchmarks/overlaps.py`."""

from functools import partial

from common import CORPORA, seconds

import auctor
from auctor.checks.overlap import find_overlaps
from auctor.text.language import get_language
from auctor.text.samples import whole_texts

if __name__ == "__main__":
    texts = whole_texts(auctor.load(CORPORA / "c50").documents, get_language("en"))
    for some in (texts[::10], texts):
        best = min(seconds(partial(find_overlaps, some)) for _ in range(5))
        print(f"{len(some):,} texts: {best:.3f} s")
