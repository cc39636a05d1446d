"""Trees of all 85 plays of the Eunuchus corpus, beside bitig, as whole processes.

    python -m venv bitig-env && bitig-env/bin/pip install bitig
    python benchmarks/explore.py bitig-env/bin/python

As scripts, both sides read the texts, grow the tree and save one PNG at 300 dpi. As commands,
`auctor explore --out` writes three formats, the tables and a report, and `bitig run` one PNG.
bitig's consensus has one replicate for each word count, which is the least work that it can do.
"""

import argparse
import json
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from common import AUCTOR, CORPORA, process, race, seconds

import auctor

OURS = """
import sys, auctor
view, folder, figure = sys.argv[1:]
mfw = 300 if view == "tree" else "100:1000:100"
auctor.explore(folder, view=view, mfw=mfw).plot().savefig(figure, dpi=300)
"""

PEER = """
import sys
from pathlib import Path
from bitig.io import load_corpus
from bitig.viz import mpl
view, folder, figure = sys.argv[1:]
corpus = load_corpus(Path(folder))
if view == "tree":
    from bitig.features import MFWExtractor
    from bitig.methods.cluster import HierarchicalCluster
    table = MFWExtractor(n=300, min_df=2, scale="zscore", lowercase=True).fit_transform(corpus)
    merges = HierarchicalCluster(linkage="ward").fit_transform(table).values["linkage"]
    drawn = mpl.plot_dendrogram(merges, labels=table.document_ids)
else:
    from bitig.methods.consensus import BootstrapConsensus
    model = BootstrapConsensus(mfw_bands=range(100, 1001, 100), replicates=1, subsample=1.0)
    values = model.fit_transform(corpus).values
    drawn = mpl.plot_bootstrap_consensus_tree(values["support"], values["document_ids"])
drawn.savefig(figure, dpi=300)
"""

WORD_COUNTS = {"tree": "300", "consensus": "100:1000:100"}

PEER_METHODS = {
    "tree": {"kind": "cluster", "features": "mfw"},
    "consensus": {
        "kind": "consensus",
        "params": {"mfw_bands": list(range(100, 1001, 100)), "replicates": 1},
    },
}


def peer_command(python, view, plays):
    """`bitig run`, which is its only command that draws a tree."""
    features = [{"id": "mfw", "type": "mfw", "n": 300, "min_df": 2, "scale": "zscore"}]
    study = {
        "name": view,
        "corpus": {"path": str(plays)},
        "features": features if view == "tree" else [],
        "methods": [{"id": view, **PEER_METHODS[view]}],
        "cache": {"dir": str(plays.parent / "cache")},
    }
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "study.yaml")).write_text(json.dumps(study))
        process(python, "-m", "bitig", "run", path, "--output", folder)
        if not any(Path(folder).rglob("*.png")):
            sys.exit("bitig drew no figure")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", nargs="?", help="an interpreter that has bitig")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        plays, figure, out = (Path(scratch, name) for name in ("plays", "tree.png", "out"))
        plays.mkdir()
        for language in ("english", "french", "italian", "latin"):
            for play in (CORPORA / "eunuchus" / language).glob("*.txt"):
                shutil.copy(play, plays / f"{language}_{play.name}")

        def command(view):
            options = "--view", view, "--mfw", WORD_COUNTS[view], "--out", out, "--overwrite"
            process(*AUCTOR, "explore", plays, *options)

        def call(view):
            auctor.explore(plays, view=view, mfw=WORD_COUNTS[view])

        for name, run in (("whole command", command), ("library call, no figure", call)):
            run("tree")
            times = [
                [seconds(partial(run, v)) for v in WORD_COUNTS] for _ in range(arguments.repeats)
            ]
            one, ten = map(min, zip(*times, strict=True))
            print(f"{name}: one tree {one:.3f} s, consensus of ten {ten:.3f} s, {ten / one:.2f}x")
        for view in WORD_COUNTS if arguments.python else ():
            ours = partial(process, sys.executable, "-c", OURS, view, plays, figure)
            peer = partial(process, arguments.python, "-c", PEER, view, plays, figure)
            race(f"{view}, scripts", ours, peer, arguments.repeats)
            peer = partial(peer_command, arguments.python, view, plays)
            race(f"{view}, commands", partial(command, view), peer, arguments.repeats)


if __name__ == "__main__":
    main()
