"""Warnings about what a method can learn from the known texts."""

from collections.abc import Sequence

import numpy as np

from auctor.evaluation.works import Known
from auctor.text.samples import Sample, uneven
from auctor.wording import listed

_UNEVEN = (
    "Some authors' samples are far shorter than others', so this method may tell them apart by "
    "length, and its probabilities may be far too high. Compare samples of equal length."
)


def lone_work_warnings(known: Known) -> list[str]:
    """What can and cannot be measured for candidates with a single work."""
    if in_parts := known.testable().in_parts:
        return [
            f"Only one work is known for {listed(in_parts)}, so parts of that work were held out "
            "instead. Parts of one work share its subject: every confidence and accuracy here is "
            "an upper bound. Add a second work for each author."
        ]
    counts = known.work_counts()[: known.candidates]
    if lone := [known.authors[label] for label in np.flatnonzero(counts == 1)]:
        return [
            f"Only one work is known for {listed(lone)}, so how well they are recognised in "
            "another could not be measured: the figures here are an upper bound for them."
        ]
    return []


def uneven_warnings(samples: Sequence[Sample]) -> list[str]:
    """A caution if the length of a training sample gives away its author."""
    return [_UNEVEN] if uneven(samples) else []
