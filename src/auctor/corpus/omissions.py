"""What was left out of the texts, and why."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from auctor.corpus.document import Document
from auctor.runtime import steps
from auctor.wording import counted, listed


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
    return [Omission(one, *entry) for one in documents for entry in one.source.trace.omitted]


def omission_warnings(documents: Sequence[Document]) -> list[str]:
    """A line for each reason, and the readers' own notices."""
    notices = [
        notice for text in steps(documents, "Opening") for notice in text.source.trace.notices
    ]
    files = defaultdict(list)
    for one in omissions(documents):
        amount = counted(one.words, "word") if one.words else "numbers or signs"
        files[one.reason].append(f"{one.document.file_name} ({amount})")
    return [
        *notices,
        *(f"Left out as {reason or 'excluded'}: {listed(of)}." for reason, of in files.items()),
    ]
