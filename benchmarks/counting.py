"""Counting alone, beside scikit-learn: `python benchmarks/counting.py`."""

from common import CORPORA, race
from sklearn.feature_extraction.text import CountVectorizer

import auctor
from auctor.features.ngrams import Ngrams
from auctor.text.language import get_language
from auctor.text.samples import whole_texts

NOVELS = CORPORA / "british_fiction" / "corpus"


def table(texts, ngrams):
    """From strings to a sparse table. New documents, so that nothing is remembered."""
    documents = [auctor.Document.from_text(text) for text in texts]
    return ngrams.fit(whole_texts(documents, get_language("en")))[1].sparse()


if __name__ == "__main__":
    texts = [novel.text for novel in auctor.load(NOVELS)]
    for most in (None, 5000):
        race(
            f"table of {most or 'all'} words",
            lambda most=most: table(texts, Ngrams(most=most)),
            lambda most=most: CountVectorizer(max_features=most).fit_transform(texts),
        )
    race(
        "table of all character 4-grams",
        lambda: table(texts, Ngrams("chars", 4, 4)),
        lambda: CountVectorizer(analyzer="char", ngram_range=(4, 4)).fit_transform(texts),
        repeats=2,
    )
