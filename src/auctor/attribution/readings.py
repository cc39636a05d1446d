"""Ways to read a text, each blind to some accidents of its file.

An edition, a scanner or a subject gives some candidates features that others wholly lack, whereas
style is a matter of more and less. So the blind readings keep only features that all the known
authors use at comparable rates, and count them as shares of their own sum: what a file adds or
loses then moves nothing else.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from auctor.arrays import Bools, Floats, Ints
from auctor.features.base import Matrix
from auctor.features.ngrams import Counts, Ngrams, Vocabulary
from auctor.features.views import column_weights, side_by_side
from auctor.text.samples import Sample
from auctor.text.word_files import stop_words

_TOKENS, _LETTER_RUNS, _PATTERNS = 10_000, 10_000, 5000  # that are looked at
_WORDS, _COMMON_WORDS, _FUNCTION_WORDS, _FAIR_LETTER_RUNS = 3000, 300, 300, 4000
_FAIR_WORD, _FAIR_LETTERS, _EVEN_WORD, _LOPSIDED = 4, 2.5, 1.5, 8  # ratios between authors' rates
_FEW_AUTHORS = 4
_NEARLY_ALL = 0.9


@dataclass(frozen=True, eq=False)
class Shares:
    """Some n-grams, as weighted square roots of their shares of their own sum."""

    vocabulary: Vocabulary
    weights: Floats

    def transform(self, samples: Sequence[Sample]) -> Matrix:
        """A row for each sample."""
        return side_by_side([_of_own_sum(self.vocabulary.count(samples).sparse())], [self.weights])


@dataclass(frozen=True, eq=False)
class Conventions:
    """Each author's uses of the marks and common words on which editions differ."""

    forms: tuple[str, ...]
    uses: Ints
    totals: Ints

    def gaps(self, author: int) -> Floats:
        """For each author and form: its rate, if they or this author have it and the other not."""
        least, most = _plausible_rates(self.uses, self.totals)
        theirs = least * (least > _LOPSIDED * most[author])
        return np.asarray(theirs + least[author] * (least[author] > _LOPSIDED * most))


@dataclass(frozen=True)
class _Tally:
    """N-grams counted in the training samples, with each author's uses."""

    vocabulary: Vocabulary
    counts: csr_array
    uses: Ints
    totals: Ints

    @classmethod
    def of(cls, recipe: Ngrams, samples: Sequence[Sample], authors: csr_array) -> "_Tally":
        vocabulary, counts = recipe.fit(samples)
        table = counts.sparse()
        return cls(vocabulary, table, (authors @ table).toarray(), authors @ counts.totals)

    def fair(self, ratio: float) -> Bools:
        """The n-grams that several authors use, and none plainly `ratio` times as often."""
        least, most = _plausible_rates(self.uses, self.totals)
        # The extremes of many authors lie further apart by chance.
        leeway = max(1, len(self.uses) / _FEW_AUTHORS) ** 0.5
        alike = least.max(axis=0) < ratio * leeway * most.min(axis=0)
        return np.asarray(alike & self.shared())

    def shared(self) -> Bools:
        return np.asarray(np.count_nonzero(self.uses, axis=0) > 1)

    def shares(self, wanted: Bools, most: int | None = None) -> tuple[Shares, Matrix]:
        columns = np.flatnonzero(wanted | ~wanted.any())[:most]  # tiny texts may have none
        counts = _of_own_sum(self.counts[:, columns])
        vocabulary = replace(self.vocabulary, grams=self.vocabulary.grams[columns])
        shares = Shares(vocabulary, column_weights(counts))
        return shares, side_by_side([counts], [shares.weights])


def fit_readings(
    samples: Sequence[Sample], authors: csr_array, works: Ints, variants: frozenset[str]
) -> tuple[dict[str, tuple[Shares, Matrix]], Conventions]:
    """Each reading with its features of the samples, and what tells the authors' editions apart.

    `authors` has a row for each author, with a 1 for each of their samples. `variants` are words
    that the texts are known to spell in two ways.
    """
    tokens = _Tally.of(Ngrams("tokens", most=_TOKENS), samples, authors)
    forms = np.array(tokens.vocabulary.names, object)
    words = np.array([form[0].isalpha() for form in forms])
    marks = np.array([not form[0].isalnum() for form in forms])
    listed = _among(forms, stop_words(samples[0].tokens.lexicon.language))
    fair = tokens.fair(_FAIR_WORD) & ~_among(forms, variants)
    # Lists are short for some languages, and missing for others.
    even = tokens.fair(_EVEN_WORD) & _in_nearly_all_works(tokens.counts, works)
    function_words = words & (listed | even)
    skeleton = [*forms[function_words & fair][:_FUNCTION_WORDS], *forms[marks & fair]]

    letters = _Tally.of(Ngrams("chars", 3, 4, _LETTER_RUNS), samples, authors)
    patterns = _Tally.of(
        Ngrams("skeleton", 1, 3, _PATTERNS, word_list=frozenset(skeleton)), samples, authors
    )
    punctuation = _Tally.of(
        Ngrams("skeleton", 1, 3, 1000, word_list=frozenset(forms[marks & fair])), samples, authors
    )
    conventional = np.flatnonzero(marks | function_words | _among(forms, variants))
    readings = {
        "words": tokens.shares(words & fair, _WORDS),
        "letters": letters.shares(letters.fair(_FAIR_LETTERS), _FAIR_LETTER_RUNS),
        "patterns": patterns.shares(patterns.shared()),
        "subject": tokens.shares(words & ~function_words),
        "common": tokens.shares(words & fair, _COMMON_WORDS),
        "marks": punctuation.shares(punctuation.shared()),
    }
    return readings, Conventions(
        tuple(forms[conventional]), tokens.uses[:, conventional], tokens.totals
    )


def _plausible_rates(uses: Ints, totals: Ints) -> tuple[Floats, Floats]:
    """About one standard error either side of each rate, so that little text proves little."""
    error, size = np.sqrt(uses), np.maximum(totals, 1)[:, None]
    return (uses - error) / size, (uses + error + 1) / size


def _of_own_sum(table: csr_array) -> Counts:
    return Counts(table.data, table.indices, table.indptr, table.shape[1], table.sum(axis=1))


def _among(forms: np.ndarray, wanted: frozenset[str]) -> Bools:
    return np.array([form in wanted for form in forms])


def _in_nearly_all_works(counts: csr_array, works: Ints) -> Bools:
    _, rows = np.unique(works, return_inverse=True)
    members = csr_array((np.ones(len(rows), np.int32), (rows, np.arange(len(rows)))))
    having = np.bincount((members @ counts).indices, minlength=counts.shape[1])
    return np.asarray(having >= _NEARLY_ALL * members.shape[0])
