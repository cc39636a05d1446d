"""One thing that a check found."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from auctor.wording import listed

ADVICE = {
    "duplicate": "Some texts repeat others, so they count as one work",
    "conflict": "The same text is given to different authors, so check the labels",
    "questioned-known": (
        "A questioned text is also among the known ones, and is no evidence for itself"
    ),
    "shared-passage": "Some texts share long passages, which count as likeness unless you cut them",
    "parts": (
        "Some texts are numbered like parts of one work. If they are, probabilities will be too "
        "high until a column `work` in metadata.csv says so"
    ),
    "leak": (
        "Some texts open with their own author's name, a label that leaks. "
        "Remove by-lines and headings"
    ),
    "named": "A candidate's name stands in the first words of a questioned text",
    "language": "Some texts seem to be in another language than the rest",
    "look-alikes": (
        "Some words mix Latin with Cyrillic or Greek letters, as scanned texts do, and so count "
        "as other words"
    ),
    "spelling": (
        "The texts seem to follow two spelling conventions, which can pass for style. If these "
        "are spellings of the same words, unify them with --spelling-table. `auctor check --out` "
        "saves a draft of the table as spelling-table.txt"
    ),
    "confound": "An author coincides with a metadata column, which can pass for style",
    "unlike": "A questioned text is unlike all the known ones, so their error rates may not hold",
    "repetitive": "Some texts are mostly repeats of their own words, which add no evidence",
    "too-short": "Some texts are too short for any verdict",
    "unlabelled": "Some texts have no author, and cannot serve as known texts",
    "short": "Short texts give weak verdicts",
    "imbalance": "The authors have very different amounts of text, which calibration allows for",
    "lone-work": "An author with one work cannot be tested on another",
}
NOTES = ("unlabelled", "short", "imbalance", "lone-work")
"""The kinds that are good to know but mislead no analysis."""


@dataclass(frozen=True)
class Finding:
    """`kind` is a key of `ADVICE`, and `texts` are the names of the texts concerned."""

    kind: str
    detail: str
    texts: tuple[str, ...] = ()

    @property
    def serious(self) -> bool:
        return self.kind not in NOTES


def by_kind(findings: Iterable[Finding]) -> dict[str, list[Finding]]:
    """The findings in groups, the gravest kind first."""
    groups = defaultdict(list)
    for finding in findings:
        groups[finding.kind].append(finding)
    return {kind: groups[kind] for kind in ADVICE if kind in groups}


def as_warnings(findings: Iterable[Finding], most: int = 20) -> list[str]:
    """A sentence for each serious kind."""
    return [
        f"{ADVICE[kind]}: {listed((one.detail for one in group), most)}."
        for kind, group in by_kind(findings).items()
        if kind not in NOTES
    ]
