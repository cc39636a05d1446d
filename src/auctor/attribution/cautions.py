"""Notices about what a method can learn from the known texts."""

import re

import numpy as np

from auctor.attribution.material import Material
from auctor.attribution.text_notices import too_few_features
from auctor.evaluation.attributor import Attributor
from auctor.evaluation.works import Known
from auctor.models.base import Method
from auctor.notices import Notice, Remedy, caution, warning
from auctor.text.samples import uneven
from auctor.wording import listed

_UNEVEN = warning(
    "uneven-lengths",
    "Some authors' samples are far shorter than others', so this method may tell them apart by "
    "length, and its probabilities may be far too high.",
    remedy=Remedy("Compare samples of equal length."),
)
_ENDS_IN_A_FLAG = re.compile(r"(.*\.) ([^.]*)--([a-z-]+) (\w+)\.")


def method_notices(method: Method) -> list[Notice]:
    """A method's own cautions. It holds them as sentences, of which the last may name a flag."""
    notices = []
    for message in method.cautions:
        remedy = None
        if parts := _ENDS_IN_A_FLAG.fullmatch(message):
            remedy = Remedy(parts[2] + "{}.", parts[3].replace("-", "_"), parts[4])
        notices.append(warning("method", parts[1] if parts else message, remedy=remedy))
    return notices


def lone_work_notices(known: Known) -> list[Notice]:
    """What can and cannot be measured for candidates with a single work."""
    if in_parts := known.testable().in_parts:
        return [
            warning(
                "parts-held-out",
                f"Only one work is known for {listed(in_parts)}, so parts of that work were held "
                "out instead. Parts of one work share its subject: every confidence and accuracy "
                "here is an upper bound.",
                remedy=Remedy("Add a second work for each author."),
            )
        ]
    counts = known.work_counts()[: known.candidates]
    if lone := [known.authors[label] for label in np.flatnonzero(counts == 1)]:
        return [
            caution(
                "lone-work",
                f"Only one work is known for {listed(lone)}, so how well they are recognised in "
                "another could not be measured: the figures here are an upper bound for them.",
            )
        ]
    return []


def fit_notices(
    fitted: Attributor, material: Material, mfw: int | None, width: int
) -> list[Notice]:
    """All that holds for any text that this method judges. `width` counts its features."""
    return [
        *method_notices(fitted.method),
        *([_UNEVEN] if uneven(fitted.samples) else []),
        *lone_work_notices(material.known),
        *too_few_features(mfw, width),
        *material.notices,
    ]
