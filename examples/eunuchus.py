"""Which early modern plays resemble Terence's Eunuchus, and where?

Repeats Peverelli, van Erp and Bloemendal, "The Process of Imitatio Through Stylometric Analysis:
the Case of Terence's Eunuchus" (2022), on their corpus: four trees, Rolling Delta and four rolling
classifications. Each is run as it was published, and again with auctor's own defaults.

    python examples/eunuchus.py [FOLDER_FOR_REPORTS]
"""

import os
import sys
from pathlib import Path

import numpy as np

import auctor

DATA = Path(os.environ.get("AUCTOR_TEST_DATA", Path(__file__).parents[2] / "shared"))
PLAYS = DATA / "corpora" / "eunuchus"
ACTS = r"\b(?:ACTVS|ATTO) [IV]+\b|^ACT THE \w+"

STATED = {"mfw": 300, "culling": 20}
# The settings that give the published figures, where they are not the stated ones.
TREES = {
    "english": {"language": "English.all", "mfw": 100, "pronouns": False},
    "latin": {"language": "Latin", **STATED},
    "french": {"language": "French", "mfw": 250, "pronouns": False},
    "italian": {"language": "Italian", "mfw": 300, "pronouns": False},
}
CLASSIFIERS = {"english": "nsc", "latin": "svm", "french": "nsc", "italian": "svm"}
# The French and Italian figures compare with only the plays whose names begin so.
REFERENCES = {
    "french": (
        *("l'avare", "la jalousie", "le mariage", "le médicin"),
        *("les fausses", "les fourberies", "les plaideurs", "les précieuses"),
    ),
    "italian": (
        *("cassaria", "clizia", "i studenti", "i suppositi"),
        *("il negromante", "la lena", "mandragola"),
    ),
}


def texts(language):
    """The Eunuchus, and the other plays less a file that is there twice."""
    plays = [play for play in auctor.load(PLAYS / language) if not play.name.endswith("Copy")]
    (terence,) = (play for play in plays if play.name.startswith("EUNUCHUS"))
    return terence, [play for play in plays if play is not terence]


def tree(language, /, **settings):
    terence, plays = texts(language)
    return auctor.explore([terence, *plays], view="tree", distance="burrows", **settings)


def describe_tree(result):
    def branch(groups):
        return next(group for group in groups if any("EUNUCHUS" in name for name in group))

    cuts = (branch(result.cut(k)) for k in range(len(result.names) - 1, 0, -1))
    closest = [name for name in next(c for c in cuts if len(c) > 1) if "EUNUCHUS" not in name]
    smaller = min(result.cut(2), key=len)
    return f"joins {'; '.join(closest)}\n    the first cut parts off {'; '.join(smaller)}"


def describe_roll(result):
    tally = ", ".join(f"{name} {count}" for name, count in result.tally)
    share = np.median([window.confidence for window in result.windows])
    return f"{tally}, of {len(result.windows)} windows; median share {share:.0%}"


def describe_curves(result):
    """The nearest plays, and the act in which the mean distance is lowest and highest."""
    distances = -result.scores

    def place(row):
        centre = result.windows[row].centre
        return f"word {centre:,} ({[m.label for m in result.marks if m.word <= centre][-1]})"

    mean = distances.mean(axis=1)
    order = [result.classes[i] for i in distances.mean(axis=0).argsort()]
    return (
        f"nearest {', '.join(order[:3])}; farthest {', '.join(order[-4:])}\n"
        f"    lowest at {place(mean.argmin())}, highest at {place(mean.argmax())}"
    )


def study():
    """Yields the name, result and description of each run."""
    for language, settings in TREES.items():
        published = tree(language, preset="stylo", **settings)
        yield f"{language}-tree-published", published, describe_tree(published)
        own = tree(language, **STATED)
        yield f"{language}-tree-auctor", own, describe_tree(own)

    terence, plays = texts("latin")
    rolling = {"method": "rolling-delta", "window": 1500, "step": 500, "headings": ACTS}
    published = auctor.roll(
        [play for play in plays if play.author != "heinsius"],
        terence,
        **rolling,
        preset="stylo",
        language="Latin.corr",
        culling=100,
    )
    yield "latin-delta-published", published, describe_curves(published)
    own = auctor.roll(plays, terence, **rolling, **STATED)
    yield "latin-delta-auctor", own, describe_curves(own)

    rolling = {"mode": "resemblance", "window": 2000, "step": 500, "headings": ACTS}
    for language, method in CLASSIFIERS.items():
        terence, plays = texts(language)
        published = auctor.roll(
            [play for play in plays if play.name.startswith(REFERENCES.get(language, ""))],
            terence,
            **rolling,
            method=method,
            preset="stylo",
            language="English.all",
            references="samples",
        )
        yield f"{language}-roll-published", published, describe_roll(published)
        own = auctor.roll(plays, terence, **rolling, method="nsc", **STATED)
        yield f"{language}-roll-auctor", own, describe_roll(own)


if __name__ == "__main__":
    for name, result, description in study():
        print(f"{name}: {description}")
        if len(sys.argv) > 1:
            result.save(Path(sys.argv[1]) / name)
