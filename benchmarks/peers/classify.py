"""Classifiers by scikit-learn."""

from importlib import import_module

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, Normalizer, StandardScaler

from peers import cut, read, samples

# The words, the length of a sample, and the estimator.
CLASSIC = {
    "delta": (
        1000,
        10**9,
        "neighbors.KNeighborsClassifier",
        {"n_neighbors": 1, "metric": "cosine"},
    ),
    "knn": (300, 2000, "neighbors.KNeighborsClassifier", {"n_neighbors": 1}),
    "nsc": (300, 2000, "neighbors.NearestCentroid", {"shrink_threshold": 1.0}),
    "svm": (300, 2000, "svm.SVC", {"kernel": "linear"}),
    "bayes": (300, 2000, "naive_bayes.GaussianNB", {}),
    "pnn": (
        *(24, 10**9, "neighbors.RadiusNeighborsClassifier"),
        {"radius": 1e9, "weights": np.vectorize(lambda row: np.exp(-(row**2) / 50), [object])},
    ),
}


def _linear():
    from sklearn.svm import LinearSVC

    features = TfidfVectorizer(analyzer="char", ngram_range=(2, 4), sublinear_tf=True)
    return make_pipeline(features, LinearSVC())


def _classic(method, folder):
    most, size, path, options = CLASSIC[method]
    module, name = path.split(".")
    texts, authors = read(folder / "known") if size == 10**9 else list(samples(folder, size))[:2]
    return make_pipeline(
        CountVectorizer(max_features=most),
        Normalizer("l1"),
        FunctionTransformer(lambda table: table.toarray()),
        StandardScaler(),
        getattr(import_module(f"sklearn.{module}"), name)(**options),
    ).fit(texts, authors)


def _windows(folder):
    text = (folder / "text.txt").read_text("utf-8")
    size = min(max(len(text.split()) // 8, 200), 5000)
    return cut(text, size, size // 10)


def linear(folder):
    print(_linear().fit(*read(folder / "known")).predict(read(folder / "questioned")[0]))


def classic(method, folder):
    print(_classic(method, folder).predict(read(folder / "questioned")[0]))


def train(folder):
    import joblib

    joblib.dump(_linear().fit(*read(folder / "known")), folder / "model.joblib")


def folds(folder):
    from sklearn.model_selection import KFold, cross_val_score

    splits = KFold(5, shuffle=True, random_state=0)
    print(cross_val_score(_linear(), *read(folder / "known"), cv=splits, n_jobs=-1))


def roll(folder):
    print(_linear().fit(*read(folder / "known")).predict(_windows(folder)))


def roll_delta(folder):
    print(_classic("delta", folder).predict(_windows(folder)))
