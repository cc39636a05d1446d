"""Places to mark along a text: its own acts and chapters, headings, and `xmilestone`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import regex

from auctor.corpus.document import Document, Mark, Source, Span
from auctor.errors import InputError
from auctor.text.samples import Sample

_MILESTONE = regex.compile(r"\bxmilestone(\w*)", regex.IGNORECASE)
_SEARCH_SECONDS = 10
_LONGEST_LABEL = 60


@dataclass(frozen=True)
class Landmark:
    """`word` is the index of the first word at or after the mark."""

    word: int
    kind: str
    label: str


def with_milestones(document: Document) -> Document:
    """The document with each `xmilestone` as a mark and not a word. What follows it is its label.

    >>> with_milestones(Document.from_text("one xmilestoneII two")).marks
    (Mark(offset=4, kind='milestone', label='II'),)
    """
    found = list(_MILESTONE.finditer(document.text))
    if not found:
        return document
    content = replace(
        document.source.content,
        marks=(*document.marks, *(Mark(m.start(), "milestone", m[1].strip("_")) for m in found)),
        excluded=(*document.excluded, *(Span(*m.span(), "milestone") for m in found)),
    )
    return replace(document, source=Source(lambda: content, document.source.size))


def landmarks(text: Sample, headings: str | None, kinds: Sequence[str] | None) -> list[Landmark]:
    """The marks of a whole text in order, with those that match the pattern of its headings."""
    marks = [*text.document.marks, *(_headings(text.document, headings) if headings else ())]
    offsets = text.tokens.starts[text.tokens.word_positions]
    return [
        Landmark(
            int(offsets.searchsorted(offsets.dtype.type(mark.offset))),
            mark.kind,
            " ".join(mark.label.split())[:_LONGEST_LABEL],
        )
        for mark in sorted(marks, key=lambda mark: mark.offset)
        if kinds is None or mark.kind in kinds
    ]


def _headings(document: Document, pattern: str) -> list[Mark]:
    """A heading's label is the pattern's first group, or else all that it matches."""
    try:
        found = list(
            regex.finditer(pattern, document.text, regex.MULTILINE, timeout=_SEARCH_SECONDS)
        )
    except (regex.error, TimeoutError) as error:
        raise InputError(
            f"The pattern of headings {pattern!r} cannot be used: {error}. "
            "Give a regular expression such as '^ACT [IVX]+'."
        ) from error
    return [Mark(m.start(), "heading", (m.lastindex and m[1]) or m[0]) for m in found if m[0]]
