"""Character 2-4-grams with a linear support vector machine, uncalibrated."""

import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

known, questioned = (sorted(Path(folder).glob("*/*.txt")) for folder in sys.argv[1:3])
features = TfidfVectorizer(input="filename", analyzer="char", ngram_range=(2, 4), sublinear_tf=True)
model = make_pipeline(features, LinearSVC()).fit(known, [path.parent.name for path in known])
for path, author in zip(questioned, model.predict(questioned), strict=True):
    print(path.stem, author)
