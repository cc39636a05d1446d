"""Which words two groups of texts spell differently, as `then` and `than` or `elle` and `ele`.

Like words, of which each group avoids one, are often just different words. So a pair also needs
a change of letters that divides the groups in other words too, or the same neighbouring words.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from auctor.arrays import Bools, Floats, Ints
from auctor.checks.like_words import Change, Changes, spelled
from auctor.checks.word_usage import Usage
from auctor.text.samples import Sample

FEWEST_PAIRS = 3
"""Fewer pairs than this make no convention."""

CHANCE = 0.6  # nearly all the surprise of two words that are used once each
_SURPRISE = 5  # in nats: so unlikely must it be that chance kept a lone pair's forms apart
RULE_SURPRISE = 8  # and the same for all the pairs of one change together
_OUTWEIGHS = 3
STEM = 3  # letters; the inflections of one pair of words make no rule
_LONG_WORD = 5  # letters; shorter words are often alike by chance
_MOST_LONE = 150
_RIVALS = 2  # other words whose neighbours may be more like a form's than its variant's are
_MERGED = 1.25
_AKIN = 0.07  # the least mean cosine of the neighbours of a rule's pairs


class Variant(NamedTuple):
    """A word as each group spells it, and how often the two groups use their own form."""

    first: str
    second: str
    uses: int


def variants(first: Sequence[Sample], second: Sequence[Sample]) -> list[Variant]:
    """The words that two groups of texts spell differently, commonest first.

    One text in each group is enough. The answer is empty unless there are `FEWEST_PAIRS`.
    Of a large group only the start of each text is read, and `uses` counts those parts.
    """
    if not all(any(sample.word_count for sample in group) for group in (first, second)):
        return []
    usage = Usage(first, second)
    like, differences = usage.like_pairs()
    best = _best(usage, like)
    ruled = set(_by_rules(usage, _rules(usage, like, differences, best)))
    rest = best[[(a, b) not in ruled for a, b in like[best].tolist()]]
    either = _rows(sorted({*ruled, *_by_neighbours(usage, like[rest], differences[rest])}))
    found = either[_best(usage, either)]
    pairs = [
        Variant(usage.forms[a], usage.forms[b], uses)
        for (a, b), uses in zip(found.tolist(), usage.uses(found).tolist(), strict=True)
    ]
    return sorted(pairs, key=lambda one: (-one.uses, one)) if len(pairs) >= FEWEST_PAIRS else []


def needed_surprise(changes: Changes) -> Floats:
    """Chance seldom repeats a change between the same two letters, as in `colour` and `honour`."""
    return np.where(changes.narrow, RULE_SURPRISE / 3, RULE_SURPRISE)


def _rows(pairs: Sequence[tuple[int, int]]) -> Ints:
    return np.array(pairs, np.int64).reshape(-1, 2)


def _best(usage: Usage, pairs: Ints) -> Ints:
    """Which pairs to keep. An avoided form has one counterpart, that with the likest neighbours."""
    if not len(pairs):
        return np.zeros(0, np.int64)
    order = np.argsort(-usage.kinship(pairs), kind="stable")
    avoided = np.where(np.column_stack(usage.avoided(pairs)), pairs, pairs[:, ::-1])
    forms = avoided.ravel()
    uses = dict(
        zip(forms.tolist(), usage.uses(np.column_stack([forms, forms])).tolist(), strict=True)
    )
    kept, taken = [], set[int]()
    for i, own in zip(order.tolist(), map(set, avoided[order].tolist()), strict=True):
        # `heare` must not take `hears` as well, but `hear` may stand for both `heare` and `heere`.
        if max(own, key=uses.__getitem__) not in taken:
            kept.append(i)
            taken |= own
    return np.array(kept)


def _rules(usage: Usage, like: Ints, differences: Ints, best: Ints) -> list[Change]:
    """The changes of letters that divide the groups far more often than they tell words apart."""
    is_best, is_long = np.isin(np.arange(len(like)), best), usage.shorter(like) >= _LONG_WORD
    tried = np.flatnonzero(is_best | is_long)
    tried = tried[_may_follow_rule(usage, like[tried])]
    changes = Changes.of(differences[tried])
    pair, number, needed = tried[changes.pair], changes.number, needed_surprise(changes)
    # Among rare words, which counterpart is best is mostly chance.
    backing = is_best[pair] | changes.narrow[number]
    pair, number = pair[backing], number[backing]
    # Any two rare words fall apart easily, and one common pair makes no rule.
    evidence = np.minimum(usage.surprise(like) - CHANCE, RULE_SURPRISE / 2)
    weights, sizes = (np.bincount(number, own, len(needed)) for own in (evidence[pair], None))
    backed = np.flatnonzero((weights >= needed) & (sizes >= FEWEST_PAIRS))
    numbers = {spelled(changes.letters[i]): i for i in backed.tolist()}
    rules: list[Change] = []
    for change in sorted(numbers, key=lambda change: (len(change[0] + change[3]), change)):
        (before, old, new, after), i = change, numbers[change]
        implied = {("", old, new, ""), (before, old, new, ""), ("", old, new, after)} & set(rules)
        narrow = needed[i] < RULE_SURPRISE
        if not implied and _is_rule(usage, change, like[pair[number == i]], weights[i], narrow):
            rules.append(change)
    return rules


def _is_rule(usage: Usage, change: Change, backers: Ints, weight: float, narrow: bool) -> bool:
    """`backers` are the pairs that show the change, and `weight` is all their evidence."""
    if _stems(usage, backers) < FEWEST_PAIRS:
        return False
    pairs = usage.related(change)
    clear = max(len(backers), int(usage.is_clear(pairs).sum()))
    against = _told_apart(usage, pairs)
    if clear < _OUTWEIGHS * against * max(1, RULE_SURPRISE / weight) or usage.any_inflects(pairs):
        return False
    # Rare words have too few neighbours to compare, so a narrow rule that seldom fails needs none.
    long = backers[usage.shorter(backers) >= _LONG_WORD]
    if narrow and _stems(usage, long) >= FEWEST_PAIRS + against:
        return True
    return bool(np.average(usage.kinship(backers), weights=usage.uses(backers)) >= _AKIN)


def _stems(usage: Usage, pairs: Ints) -> int:
    return len({usage.forms[a][:STEM] for a in pairs[:, 0].tolist()})


def _told_apart(usage: Usage, pairs: Ints) -> int:
    """How many have each form in the group that ought to avoid it. Short words are alike anyway."""
    only_first, only_second = usage.avoided(pairs)
    excused = only_first | only_second | (usage.shorter(pairs) <= STEM)
    return int((~excused).sum() + usage.are_endings(pairs[excused]).sum())


def _may_follow_rule(usage: Usage, pairs: Ints) -> Bools:
    may = usage.divides(pairs) & (usage.surprise(pairs) >= _SURPRISE)
    may[may] = ~usage.are_endings(pairs[may])
    return usage.is_clear(pairs) | may


def _by_rules(usage: Usage, rules: Sequence[Change]) -> Iterator[tuple[int, int]]:
    """The pairs, however rare, that the rules explain, even if it takes several changes."""
    if not rules:
        return
    pairs = np.concatenate([usage.related(rule) for rule in rules])
    yield from map(tuple, pairs[_may_follow_rule(usage, pairs)].tolist())
    # `fuccefs` meets `success` once the letters that replace each other anywhere are made one.
    letters = {
        old: new
        for before, old, new, after in rules
        if len(old) == len(new) == 1 and not before + after
    }
    merged = {
        ord(old): min(new, old) if letters.get(new) == old else new for old, new in letters.items()
    }
    skeletons = defaultdict(list)
    for i in np.flatnonzero(usage.lopsided.any(axis=0)).tolist() if merged else ():
        skeletons[usage.forms[i].translate(merged)].append(i)
    pairs = _rows([pair for own in skeletons.values() for pair in permutations(own, 2)])
    for a, b in pairs[usage.is_clear(pairs)].tolist():
        differences = zip(usage.forms[a], usage.forms[b], strict=True)
        if all(x == y or letters.get(x) == y for x, y in differences):
            yield a, b


def _by_neighbours(usage: Usage, dividing: Ints, differences: Ints) -> Iterator[tuple[int, int]]:
    """The common pairs whose forms stand among the same words, more than other words do."""
    surprise = usage.surprise(dividing)
    common = np.argsort(-surprise, kind="stable")[:_MOST_LONE]
    common = common[surprise[common] >= _SURPRISE]
    if not len(common):
        return
    pairs = dividing[common]
    likeness, clear = usage.kinship(pairs), usage.is_clear(pairs)
    # Pronouns and inflections share their neighbours too, and a narrator may avoid some.
    hopeful = (usage.shorter(pairs) > 1) & ~usage.are_pronouns(pairs) & ~usage.are_endings(pairs)
    # If one group has both words and the other has one for both, that one has the uses of both.
    with_both = usage.avoided(pairs)[1].astype(int)
    for group in (0, 1):
        merged = hopeful & ~clear & (with_both == group)
        hopeful[merged] = likeness[merged] >= _MERGED * usage.kinship(pairs[merged], (group, group))
    for i in np.flatnonzero(hopeful & (likeness > 0)).tolist():
        a, b = pair = pairs[i].tolist()
        groups, allowed = ((0, 1), _RIVALS) if clear[i] else ((with_both[i],), 0)
        fits = all(_rivals(usage, pair, group) <= allowed for group in groups)
        if fits and not _is_inflection(usage, spelled(differences[common[i]])):
            yield a, b


def _rivals(usage: Usage, pair: Sequence[int], group: int) -> int:
    """How many forms of the other group are more like this group's form than its variant is."""
    likeness = usage.likeness(pair[group], group)
    return int(np.count_nonzero(likeness > likeness[pair[1 - group]]))


def _is_inflection(usage: Usage, change: Change) -> bool:
    """An inflection gives many pairs of which a group uses both."""
    _, old, new, after = change
    pairs = usage.related(("", old, new, after) if after == " " else change)
    return bool(usage.is_mixed(pairs).sum() > max(FEWEST_PAIRS, usage.is_clear(pairs).sum()))
