"""Burrows' Delta by faststylometry."""

from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en

from peers import read


def _corpus(folder):
    corpus = Corpus()
    for number, (text, author) in enumerate(zip(*read(folder), strict=True)):
        corpus.add_book(author, str(number), text)
    corpus.tokenise(tokenise_remove_pronouns_en)
    return corpus


def delta(folder):
    known, questioned = _corpus(folder / "known"), _corpus(folder / "questioned")
    print(calculate_burrows_delta(known, questioned, vocab_size=1000))
