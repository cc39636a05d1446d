"""Who wrote the disputed Federalist essays, and did two hands share essays 62 and 63?

Repeats the published chaos-game study: its two validation sets, then all the known essays against
the disputed ones. Known essays, held out, show how often a chunk goes astray by chance.

    python examples/federalist_chaos_game.py [FOLDER_FOR_THE_REPORT]
"""

import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import auctor
from auctor.evaluation.metrics import rate
from auctor.settings.chaos import ChaosSettings
from auctor.text.language import get_language
from auctor.text.samples import Chunks, whole_texts

DATA = Path(os.environ.get("AUCTOR_TEST_DATA", Path(__file__).parents[2] / "shared"))
WITHHELD = {"Hamilton": 8, "Madison": 3}
FOLDS = 7


def chunks(essay):
    (text,) = whole_texts([essay], get_language("en"))
    return [chunk.text for chunk in Chunks(ChaosSettings.fcgr_chunk_words).cut(text)]


def part(essay, text, suffix):
    return auctor.Document.from_text(text, f"{essay.name}-{suffix}", author=essay.author)


def validate(known):
    random, withheld = np.random.default_rng(0), []
    for author, count in WITHHELD.items():
        essays = list(known.by(author))
        withheld += [essays[i] for i in random.permutation(len(essays))[:count]]
    others = {essay: chunks(essay) for essay in known if essay not in withheld}
    training = [part(essay, "".join(own[:-1]), "start") for essay, own in others.items()]
    tests = {
        "withheld essays": withheld,
        "their chunks": [
            part(essay, text, i) for essay in withheld for i, text in enumerate(chunks(essay))
        ],
        "last chunks of the training essays (optimistic: the rest of each was seen)": [
            part(essay, own[-1], "end") for essay, own in others.items()
        ],
    }
    for name, test in tests.items():
        print(f"  {name}: {auctor.evaluate(training, test, method='fcgr', explain=False).right}")


def chunk_scores(result):
    (table,) = (one.table for one in result.exhibits if one.name == "chunk_scores")
    return table.to_frame()


def stray_chunks(known):
    essays, frames = list(known), []
    for fold in range(FOLDS):
        held = essays[fold::FOLDS]
        rest = [essay for essay in essays if essay not in held]
        frames.append(chunk_scores(auctor.evaluate(rest, held, method="fcgr")))
    scores = pd.concat(frames)
    for author in WITHHELD:
        own = scores[scores.index.str.startswith(author)]
        for column in (author, f"{author}, uncalibrated"):
            astray = own[column] < 0.5
            touched = astray.groupby(level=0).any()
            share = rate(astray.to_numpy(), own.index.factorize()[0])
            print(f"  {column}: {share}; in {touched.sum()} of {len(touched)} essays")


def main(folder=None):
    corpus = auctor.load(DATA / "corpora" / "federalist")
    known = corpus.by(*WITHHELD)
    print("Validation")
    validate(known)
    result = auctor.attribute(known, corpus.by("Disputed"), method="fcgr")
    print("The disputed essays")
    for verdict in result.texts:
        best = verdict.candidates[0]
        print(f"  {verdict.name}: {verdict.outcome}, {best.author} {best.probability:.2f}")
    scores = chunk_scores(result)[["start", "end", "Madison", "Madison, uncalibrated"]]
    print(scores.loc[["Disputed_62", "Disputed_63"]].round(2).to_string())
    others = scores.drop(["Disputed_62", "Disputed_63"])["Madison"]
    print(f"Chunks of essays 49 to 58 that favour Madison: {sum(others > 0.5)} of {len(others)}")
    print("Chunks of known essays, held out, that go to the other author")
    stray_chunks(known)
    if folder:
        result.save(folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
