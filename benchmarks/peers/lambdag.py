"""One raw LambdaG score by the `lambdag` package, on text masked by a word list."""

import re
from collections import Counter

from lambdag import LambdaGMethod
from timed.jobs import author

from peers import read

SENTENCE_TOKENS = 25  # some of the plays have no punctuation


def verify(folder):
    texts, authors = read(folder / "known")
    texts = [(folder / "text.txt").read_text("utf-8"), *texts]
    tokens = [re.findall(r"\w+|[^\w\s]", text.lower()) for text in texts]
    kept = dict(Counter(token for own in tokens[1:] for token in own).most_common(200))
    questioned, *known = (
        [
            tuple(token if token in kept else "*" for token in own[i : i + SENTENCE_TOKENS])
            for i in range(0, len(own), SENTENCE_TOKENS)
        ]
        for own in tokens
    )
    candidate, sides = author(folder), {True: [], False: []}
    for sentences, name in zip(known, authors, strict=True):
        sides[name == candidate] += sentences
    method = LambdaGMethod("tokens", 10, "kneser_ney", False, True, 30, random_seed=0)
    print(method._lambdag_score(sides[True], questioned, sides[False]))
