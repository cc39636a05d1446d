"""Do genetic weights help to attribute Ukrainian prose?

Follows the published design on public-domain authors: each text is cut to 10,000 characters, and
three works by each of eleven authors are held out. Ten random choices of those works are tried.

    python examples/ukrainian.py [FOLDER_FOR_REPORTS]
"""

import os
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

import auctor

DATA = Path(os.environ.get("AUCTOR_TEST_DATA", Path(__file__).parents[2] / "shared"))
CHARACTERS, CONTROLS, SPLITS = 10_000, 3, 10

# Chunks are then as long as a typical text, so each stays whole.
PAPER = {"method": "ga-centroid", "word_length_counts": True, "ga_chunk_words": CHARACTERS}
WEIGHTS = {
    "no weights": {**PAPER, "ga_generations": 0},
    "the paper's fitness": {**PAPER, "ga_fitness": "paper"},
    "auctor's defaults": {"method": "ga-centroid"},
}


def openings():
    """The start of each work, by author. Two authors have too few works to take part."""
    corpus = auctor.load(DATA / "corpora" / "ukrainian")
    works = {
        author: [
            auctor.Document.from_text(work.text[:CHARACTERS], work.name, author=author)
            for work in corpus.by(author)
        ]
        for author in corpus.authors
    }
    return [own for own in works.values() if len(own) > CONTROLS]


def trials(works, **options):
    """An evaluation for each choice of control works."""
    results = []
    for seed in range(SPLITS):
        random = np.random.default_rng(seed)
        control = [own[i] for own in works for i in random.permutation(len(own))[:CONTROLS]]
        training = [work for own in works for work in own if work not in control]
        results.append(auctor.evaluate(training, control, seed=seed, **options))
    return results


def right(results):
    return np.array([np.trace(result.confusion) for result in results])


def show(name, results, unweighted=None):
    counts = right(results)
    line = f"  {name}: {counts.mean():.1f} of {len(results[0].predictions)} right"
    line += f" ({counts.min()} to {counts.max()})"
    if unweighted:
        gains = counts - right(unweighted)
        line += f"; better in {sum(gains > 0)} splits, worse in {sum(gains < 0)}"
    if fitness := [one.top[-1] for r in results for one in r.exhibits if one.name == "fitness"]:
        line += f"; fitness on the training texts {np.mean(fitness):.0%}"
    print(line)


def show_weights(results):
    tables = [one.table for result in results for one in result.exhibits if one.name == "weights"]
    weights = pd.concat([table.to_frame()["mean"] for table in tables], axis=1, ignore_index=True)
    multiples, weights = weights.loc["threshold multiple"], weights.drop("threshold multiple")
    heaviest = weights.dropna().mean(axis=1).nlargest(8)
    agreement = [
        weights[a].corr(weights[b], method="spearman") for a, b in combinations(weights, 2)
    ]
    print("  heaviest:", ", ".join(f"{name} {weight:.2f}" for name, weight in heaviest.items()))
    print(f"  rank correlation of the weights between two splits: {np.mean(agreement):.2f}")
    print(f"  threshold multiple: {multiples.min():.2f} to {multiples.max():.2f}")


def main(folder=None):
    works = openings()
    for length, title in ((1, "letters"), (4, "4-grams")):
        print(f"With {title}")
        results = {name: trials(works, letter_ngram=length, **WEIGHTS[name]) for name in WEIGHTS}
        for name, own in results.items():
            show(name, own, None if name == "no weights" else results["no weights"])
        show_weights(results["the paper's fitness"])
        if folder:
            results["the paper's fitness"][0].save(Path(folder) / title)
    print("For comparison")
    show("the default method", trials(works))


if __name__ == "__main__":
    main(*sys.argv[1:])
