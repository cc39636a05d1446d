"""Can function words per sentence tell Tamil authors apart? The pnn paper's design, repeated.

    python examples/tamil_prose.py [UDPIPE_MODEL]

The morphological categories need the extra `tagger`. If no model is named, a small one is trained
on a treebank. See docs/study-tamil.md.
"""

import os
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import auctor
from auctor.evaluation.homogeneity import homogeneity_of
from auctor.features.morphology import family
from auctor.models.base import Training
from auctor.models.pnn import SPREADS, Pnn
from auctor.settings.tables import FeatureSettings
from auctor.text.language import get_language
from auctor.text.samples import split, whole_texts

CORPORA = Path(os.environ.get("AUCTOR_TEST_DATA", Path(__file__).parents[2] / "shared")) / "corpora"
TAMIL = get_language("ta")

PUBLISHED_SIZES = {"Bharati": 19, "SwaminathaIyer": 7, "VaiyapuriPillai": 6}
PIECE_WORDS = 300


def accuracy(corpus, model):
    files = auctor.Corpus(replace(text, work=None) for text in corpus)
    methods = {
        "pnn": {"method": "pnn"},
        "cosine Delta": {"method": "delta"},
        "pnn, 100 commonest words": {"method": "pnn", "features": "words"},
    }
    if model:
        methods["pnn, categories"] = {"method": "pnn", "tagger": model, "morphology": "tags"}
    books = corpus.by(*(a for a in corpus.authors if len({t.work for t in corpus.by(a)}) > 1))
    for title, texts in (("A file", files), ("A book", books)):
        print(f"\n{title} held out at a time, {len(texts.authors)} authors")
        for name, options in methods.items():
            result = auctor.evaluate(texts, folds=len(texts), explain=False, **options)
            print(f"  {name}: {result.right}")
    random, chance = np.random.default_rng(0), []
    for _ in range(10):
        authors = random.permutation([text.author for text in files]).tolist()
        dealt = auctor.Corpus(replace(t, author=a) for t, a in zip(files, authors, strict=True))
        chance.append(auctor.evaluate(dealt, method="pnn", folds=7, explain=False).accuracy)
    print(f"\nShuffled labels, mean of 10: {np.mean(chance):.1%}; guessing gives {1 / 7:.1%}")


def homogeneity(corpus, columns):
    print("\nDo an author's texts agree?")
    for author in corpus.authors:
        test = homogeneity_of(whole_texts(corpus.by(author).documents, TAMIL), columns, seed=0)
        print(
            f"  {author}: chi-square {test.chi_square:.0f} on {test.degrees_of_freedom} degrees of "
            f"freedom, textbook p {test.p_textbook:.1g}, permutation p {test.p_permutation:.3f}"
        )


def imbalance(corpus, columns):
    """Train on 19, 7 and 6 short pieces, as the paper did, and ask about pieces of other files."""
    random = np.random.default_rng(0)
    known, labels, asked, truth = [], [], [], []
    for label, (author, size) in enumerate(PUBLISHED_SIZES.items()):
        texts = whole_texts(corpus.by(author).documents, TAMIL)
        pieces = [split(text, text.word_count // PIECE_WORDS) for text in texts]
        fitted, held = ([one for own in pieces[first::2] for one in own] for first in (0, 1))
        known += [fitted[i] for i in random.choice(len(fitted), size, replace=False)]
        labels += [label] * size
        asked += held
        truth += [label] * len(held)
    training = Training(columns.transform(known), np.array(labels), 3, np.arange(len(known)))
    own = np.array(truth) == 0
    print(f"\nPieces given to Bharati, of {own.sum()} that are his and {(~own).sum()} that are not")
    print("  spread:       ", *(f"{spread:4}" for spread in SPREADS))
    for pooling in ("sum", "mean"):
        his = Pnn(1.0, pooling).fit(training).sweep(columns.transform(asked)).argmax(axis=2) == 0
        for name, rows in (("his", own), ("not his", ~own)):
            print(f"  {pooling + ', ' + name:14}", *(f"{n:4}" for n in his[:, rows].sum(axis=1)))


def small_tagger(folder):
    from ufal import udpipe

    reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText((CORPORA / "formats/ta_ttb-ud-dev.conllu").read_text("utf-8"))
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    options = "epochs=3;dimension=16", "iterations=5", "none"
    model = Path(folder) / "small.udpipe"
    model.write_bytes(
        udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), *options)
    )
    return model


def main(model=None):
    corpus = auctor.load(CORPORA / "tamil")
    columns, _ = family(FeatureSettings(), TAMIL).fit(whole_texts(corpus.documents, TAMIL))
    with TemporaryDirectory() as folder:
        accuracy(corpus, model or (find_spec("ufal") and small_tagger(folder)))
    homogeneity(corpus, columns)
    imbalance(corpus, columns)


if __name__ == "__main__":
    main(*sys.argv[1:])
