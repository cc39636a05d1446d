"""What was left out of the texts, and why."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import regex

from auctor.corpus.document import Document
from auctor.runtime import steps
from auctor.wording import counted, listed

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}\p{Cf}]*(?:['’]\p{L}[\p{L}\p{M}]*)*")
_RUN = regex.compile(r"\S{1,40}")
_OPENING_WORDS = 10


@dataclass(frozen=True)
class Omission:
    """How many words of a document were left out for one reason, and how they begin."""

    document: Document
    reason: str
    words: int
    opening: str


def omissions(documents: Iterable[Document]) -> list[Omission]:
    """One entry for each document and reason. A word left out twice counts once.

    >>> from auctor.corpus.document import Content, Span
    >>> content = Content("Exit, pursued. Farewell!", excluded=(Span(0, 14, "stage directions"),))
    >>> [(one.reason, one.words) for one in omissions([Document.from_text(content)])]
    [('stage directions', 2)]
    """
    found = []
    for document in documents:
        passages, reached = defaultdict(list), 0
        for span in sorted(document.excluded, key=lambda span: (span.start, -span.end)):
            passages[span.label].append(document.text[max(span.start, reached) : span.end])
            reached = max(reached, span.end)
        for reason, pieces in passages.items():
            text = " ".join(pieces)
            opening = " ".join(run[0] for run in islice(_RUN.finditer(text), _OPENING_WORDS))
            if opening:
                words = sum(1 for _ in _WORD.finditer(text))
                found.append(Omission(document, reason, words, opening))
    return found


def omission_warnings(documents: Sequence[Document]) -> list[str]:
    """A line for each reason, and the readers' own notices."""
    notices = [
        notice for text in steps(documents, "Opening") for notice in text.source.content.notices
    ]
    files = defaultdict(list)
    for one in omissions(documents):
        amount = counted(one.words, "word") if one.words else "numbers or signs"
        files[one.reason].append(f"{one.document.file_name} ({amount})")
    return [
        *notices,
        *(f"Left out as {reason or 'excluded'}: {listed(of)}." for reason, of in files.items()),
    ]
