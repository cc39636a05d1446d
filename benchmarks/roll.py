"""The cost of counting a novel's windows as they overlap more: python benchmarks/roll.py"""

import time

from common import CORPORA

import auctor
from auctor.features import ngrams
from auctor.features.ngrams import Ngrams
from auctor.runtime import running
from auctor.text.language import get_language
from auctor.text.samples import whole_texts, windows

WINDOW = 5000
STEPS = (2500, 1000, 500, 100)
FEATURES = (Ngrams(most=300), Ngrams("chars", 4, 4, 1000), Ngrams("token-chars", 2, 4, 30_000))


def milliseconds(vocabulary, samples):
    times = []
    for _ in range(5):
        start = time.process_time()
        vocabulary.count(samples)
        times.append(time.process_time() - start)
    return 1000 * min(times)


def main():
    novel = auctor.load(CORPORA / "british_fiction" / "corpus" / "Dickens_Bleak.txt")
    (text,) = whole_texts(novel.documents, get_language("en"))
    print(f"{text.word_count:,} words in windows of {WINDOW:,}; CPU ms on one thread")
    usual = ngrams.overlapping
    for recipe in FEATURES:
        vocabulary, _ = recipe.fit([text])
        print(recipe.description)
        for step in STEPS:
            samples = windows([text], WINDOW, WINDOW - step)
            ngrams.overlapping = usual
            sliding = milliseconds(vocabulary, samples)
            ngrams.overlapping = lambda _: False
            apart = milliseconds(vocabulary, samples)
            print(
                f"  step {step:>5,}, {len(samples):>5,} windows: {sliding:6.1f}; "
                f"each counted afresh {apart:7.1f} ({apart / sliding:.1f}x)"
            )


if __name__ == "__main__":
    with running(jobs=1):
        main()
