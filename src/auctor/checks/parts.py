"""Files whose names suggest chapters of one work."""

import re
from collections import defaultdict
from collections.abc import Sequence

from auctor.checks.finding import Finding
from auctor.corpus.document import Document

_NUMBERED = re.compile(r"([^_]+_.*[^\W\d_])[\W_]*\d{1,3}")


def numbered_parts(documents: Sequence[Document]) -> list[Finding]:
    """Texts of one author that name no work, and whose titles differ only in a final number."""
    series = defaultdict(list)
    for document in documents:
        if document.author and not document.work and (match := _NUMBERED.fullmatch(document.name)):
            series[document.author, match[1]].append(document.name)
    return [
        Finding("parts", f"{title} ({len(names)} files)", tuple(sorted(names)))
        for (_, title), names in sorted(series.items())
        if len(names) > 1
    ]
