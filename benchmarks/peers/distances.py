"""Burrows' Delta on 100 words, as a user of scikit-learn and scipy would write it."""

import sys
from pathlib import Path

import numpy as np
from scipy.spatial.distance import pdist, squareform
from sklearn.feature_extraction.text import CountVectorizer

paths = sorted(Path(sys.argv[1]).glob("*.txt"))
counts = CountVectorizer().fit_transform(path.read_text(encoding="utf-8") for path in paths)
commonest = np.argsort(-np.asarray(counts.sum(axis=0)).ravel())[:100]
table = counts[:, commonest].toarray() / np.asarray(counts.sum(axis=1))
z = (table - table.mean(axis=0)) / table.std(axis=0, ddof=1)
np.savetxt(sys.stdout, squareform(pdist(z, "cityblock")) / 100, delimiter=",")
