"""What was left out of the texts, and why."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from auctor.corpus.document import Document
from auctor.notices import Item, Notice, merged, note
from auctor.runtime import steps
from auctor.wording import counted


@dataclass(frozen=True)
class Omission:
    """How many words of a document were left out for one reason, and how they begin."""

    document: Document
    reason: str
    words: int
    opening: str

    @property
    def notice(self) -> Notice:
        """A note of it, which merges with those for the same reason."""
        amount = counted(self.words, "word") if self.words else "numbers or signs"
        message = f"Left out as {self.reason or 'excluded'}"
        return replace(note("omitted", message, [Item.of(self.document, amount)]), most_listed=3)


def omissions(documents: Iterable[Document]) -> list[Omission]:
    """One entry for each document and reason. A word left out twice counts once.

    >>> from auctor.corpus.document import Content, Span
    >>> content = Content("Exit, pursued. Farewell!", excluded=(Span(0, 14, "stage directions"),))
    >>> [(one.reason, one.words) for one in omissions([Document.from_text(content)])]
    [('stage directions', 2)]
    """
    return [Omission(one, *entry) for one in documents for entry in one.source.trace.omitted]


def omission_notices(documents: Sequence[Document]) -> list[Notice]:
    """The readers' own notices, and one for each reason to leave words out."""
    # A reader knows its file, but not the name of the text that it becomes.
    notices = [
        replace(notice, items=tuple(Item(item.label, (text.name,)) for item in notice.items))
        for text in steps(documents, "Opening")
        for notice in text.source.trace.notices
    ]
    return list(merged([*notices, *(one.notice for one in omissions(documents))]))
