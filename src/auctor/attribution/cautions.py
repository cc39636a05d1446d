"""Warnings about what a method can learn from the known texts."""

import numpy as np

from auctor.attribution.material import Material
from auctor.attribution.text_notices import too_few_features
from auctor.evaluation.attributor import Attributor
from auctor.evaluation.works import Known
from auctor.text.samples import uneven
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


def fit_warnings(fitted: Attributor, material: Material, mfw: int | None, width: int) -> list[str]:
    """All that holds for any text that this method judges. `width` counts its features."""
    return [
        *fitted.method.cautions,
        *([_UNEVEN] if uneven(fitted.samples) else []),
        *lone_work_warnings(material.known),
        *too_few_features(mfw, width),
        *material.warnings,
    ]
