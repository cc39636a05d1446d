"""The header, credits and licence that Project Gutenberg puts around a book, in any format."""

import re

from auctor.corpus.document import Span

REASON = "Project Gutenberg header and licence"

_MARKER = re.compile(
    r"\*(?i:\*\*\s*(?:(?P<start>START)|END)\s+OF\s+TH(?:E|IS)\s+(?:COPYRIGHTED\s+)?"
    r"PROJECT\s+GUTENBERG(?:[^*]{0,400}\*+|.*)"
    # The header of the 1990s ends in its small print.
    r"|(?P<old>END)[* ]THE\s+SMALL\s+PRINT[^*]{0,100}\*[^*]{0,30}\*END\*)"
)
_CREDITS = re.compile(
    r"\s*(?:Produced|Transcribed|Scanned|(?:This\s+)?e-?(?:text|book)\s+(?:was\s+)?"
    r"(?:prepared|produced))\s+(?:by|from)\b[\s\S]{0,600}?(?=\n[ \t\r]*\n|\r\r)",
    re.IGNORECASE,
)
_FAREWELL = re.compile(r"End\s+of\s+(?:th(?:e|is)\s+)?Project\s+Gutenberg", re.IGNORECASE)
_FAREWELL_REACH = 1000


def boilerplate(text: str) -> list[Span]:
    """What lies outside the START and END lines, of one book or of several in a row.

    >>> book = "Terms *** START OF THE PROJECT GUTENBERG EBOOK X *** Once."
    >>> [book[span.end :] for span in boilerplate(book)]
    [' Once.']
    """
    spans: list[Span] = []
    outside: int | None = 0  # where the present stretch of boilerplate began
    begun, old = 0, False
    for marker in _MARKER.finditer(text) if "*" in text else ():
        if marker["start"] or marker["old"]:
            credit = _CREDITS.match(text, marker.end())
            begun, old = (credit or marker).end(), bool(marker["old"])
            if outside is None:
                spans.append(Span(marker.start(), begun, REASON))
            elif not (old and outside):  # small print after the book opens nothing
                spans.append(Span(outside, begun, REASON))
            else:
                continue
            outside = None
        elif not outside:
            outside = _farewell(text, begun, marker.start()) or marker.start()
    if outside is None:
        outside = _farewell(text, begun, len(text))
    return [*spans, Span(outside, len(text), REASON)] if outside else spans


def _farewell(text: str, start: int, end: int) -> int | None:
    """Where a closing line such as "End of Project Gutenberg's Emma" starts."""
    found = _FAREWELL.search(text, max(start, end - _FAREWELL_REACH), end)
    return found.start() if found else None
