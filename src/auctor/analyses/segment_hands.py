"""Changes of hand as known authors show them, beside the changes of style."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from auctor.attribution.judging import judge
from auctor.attribution.verdicts import Verdict
from auctor.evaluation.attributor import Attributor
from auctor.features.profile import Profile
from auctor.models.segmentation import Change, locate
from auctor.settings.attribute import AttributeSettings
from auctor.text.samples import Sample, windows

_SHORTEST_WINDOW, _LONGEST_WINDOW = 300, 2000
_STEPS_PER_WINDOW = 4


def changes_of_hand(
    attributor: Attributor,
    text: Sample,
    profile: Profile,
    by_style: Sequence[Change],
    settings: AttributeSettings,
) -> tuple[list[Change], list[Verdict]]:
    """The changes that stand, and a verdict on each stretch between them.

    A change of style stands unless both sides go to one author. Any other change stands only if
    the two sides go to different authors, each firmly enough to be named.
    """
    verdicts: dict[tuple[int, int], Verdict] = {}

    def judged(changes: list[Change]) -> list[Verdict]:
        spans = list(pairwise([0, *(change.at for change in changes), profile.slices]))
        if new := [span for span in spans if span not in verdicts]:
            parts = [text.cut(*profile.edges[list(span)].tolist()) for span in new]
            verdicts.update(zip(new, judge(attributor, parts, settings), strict=True))
        return [verdicts[span] for span in spans]

    def support(change: Change, sides: tuple[Verdict, Verdict]) -> float:
        left, right = (side.candidates[0] for side in sides)
        if change in by_style:
            return -1 if sides[0].author and sides[0].author == sides[1].author else np.inf
        firm = min(left.probability, right.probability) - settings.attribute_at
        return -2 if left.author == right.author else firm

    changes = list(by_style)
    for stretch in pairwise([0, *(change.at for change in by_style), profile.slices]):
        changes += _proposals(attributor, text, profile, stretch, settings.attribute_at)
    changes.sort(key=lambda change: change.at)
    while changes:
        supports = list(map(support, changes, pairwise(judged(changes))))
        if min(supports) >= 0:
            break
        del changes[int(np.argmin(supports))]
    return changes, judged(changes)


def _proposals(
    attributor: Attributor, text: Sample, profile: Profile, stretch: tuple[int, int], firm: float
) -> list[Change]:
    """A change between each two runs of windows that go firmly to different authors."""
    size = int(np.clip(text.word_count // 5, _SHORTEST_WINDOW, _LONGEST_WINDOW))
    size = max(size, attributor.sampling.fewest_words)
    part = text.cut(*profile.edges[list(stretch)].tolist())
    if part.word_count < 2 * size:
        return []
    samples = windows([part], size, size - size // _STEPS_PER_WINDOW)
    beliefs = attributor.beliefs(attributor.scores(samples), [size] * len(samples))
    # A stretch may be firm where its windows are not, so a window needs only lean that way.
    leaning = np.flatnonzero(beliefs.closed.max(axis=1) >= (0.5 + firm) / 2)
    authors = beliefs.ranking[:, 0]
    centres = profile.edges.searchsorted([sum(one.word_span) // 2 for one in samples]).tolist()
    zones = [(centres[a], centres[b]) for a, b in pairwise(leaning) if authors[a] != authors[b]]
    ends = [*(low for low, _ in zones[1:]), stretch[1]]
    changes: list[Change] = []
    reach = int(profile.edges.searchsorted(size // 2))
    for (low, high), stop in zip(zones, ends, strict=False):
        start = changes[-1].at if changes else stretch[0]
        zone = max(low - reach, start + reach), min(high + reach, stop - reach)
        if zone[0] <= zone[1]:
            changes.append(locate(profile, (start, stop), zone))
    return changes
