"""Which words two groups of texts spell differently, as `then` and `than` or `elle` and `ele`.

Like words, of which each group avoids one, are often just different words. So a pair also needs
a change of letters that divides the groups in other words too, or the same neighbouring words.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations
from math import lgamma
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from auctor.arrays import Floats, Ints
from auctor.text.samples import Sample

FEWEST_PAIRS = 3
"""Fewer pairs than this make no convention."""

_MOST_TOKENS = 150_000  # of a group
_COMMON_WORDS = 2500  # of a group, among which changes of letters are sought
_STRAY = 0.05  # a group avoids a form if its rate is under this share of the other group's
_UNEQUAL = 4  # variants of one word are about equally common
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

Change = tuple[str, str, str, str]  # what stands before, the two spellings, and what follows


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
    usage = _Usage.of(first, second)
    like = usage.like_pairs()
    dividing = _best(usage, like)
    ruled = set(_by_rules(usage, _rules(usage, like, set(dividing))))
    lone = _by_neighbours(usage, [pair for pair in dividing if pair not in ruled])
    found = _best(usage, sorted({*ruled, *lone}))
    pairs = [Variant(usage.forms[a], usage.forms[b], usage.uses(a, b)) for a, b in found]
    return sorted(pairs, key=lambda one: (-one.uses, one)) if len(pairs) >= FEWEST_PAIRS else []


def like_words(words: Sequence[str], letters: int = 2) -> set[tuple[int, int]]:
    """The pairs of indices, lower first, of words that differ in up to so many adjacent letters.

    >>> sorted(like_words(["colour", "color", "cold", "cooler"]))
    [(0, 1), (1, 3)]
    """
    first_with: dict[str, int] = {}
    later = defaultdict(list)  # few stems recur, and a list for each would cost most of the time
    for i, word in enumerate(words):
        stems = [word[:cut] + word[cut + 1 :] for cut in range(len(word) + 1)]
        if letters > 1 and len(word) >= 6:
            stems += [word[:cut] + word[cut + 2 :] for cut in range(len(word) - 1)]
        for stem in stems:
            if first_with.setdefault(stem, i) != i:
                later[stem].append(i)
    return {(a, b) for s, own in later.items() for a in (first_with[s], *own) for b in own if a < b}


@dataclass(frozen=True)
class _Usage:
    """The forms of two groups in alphabetical order, and each group's text as their numbers."""

    forms: list[str]
    number: dict[str, int]  # of words only
    streams: tuple[Ints, ...]
    counts: tuple[list[int], ...]
    sizes: tuple[int, ...]
    lopsided: tuple[list[bool], ...]  # for each group, the words of its own that the other avoids
    names: list[bool]
    pronouns: frozenset[str]
    related: dict[Change, list[tuple[int, int]]] = field(default_factory=dict)

    @classmethod
    def of(cls, *groups: Sequence[Sample]) -> "_Usage":
        lexicon = groups[0][0].tokens.lexicon
        ids = [_tokens_of(group) for group in groups]
        uses = np.bincount(np.concatenate(ids))
        used = np.flatnonzero(uses).tolist()
        forms = sorted({lexicon.folded[i] for i in used})
        number = {form: i for i, form in enumerate(forms)}
        form_of = np.zeros(len(uses), np.int32)
        form_of[used] = [number[lexicon.folded[i]] for i in used]
        is_word = np.bincount(form_of[used], lexicon.is_word[used]) > 0
        small = np.bincount(form_of[used], [not lexicon.cased[i][:1].isupper() for i in used])
        streams = tuple(form_of[own] for own in ids)
        counts = np.array([np.bincount(own, minlength=len(forms)) for own in streams]) * is_word
        rates = counts / counts.sum(axis=1, keepdims=True).clip(1)
        return cls(
            forms,
            {form: i for form, i in number.items() if is_word[i]},
            streams,
            tuple(counts.tolist()),
            tuple(counts.sum(axis=1).clip(1).tolist()),
            tuple((rates[::-1] < _STRAY * rates).tolist()),
            (small == 0).tolist(),
            frozenset(map(lexicon.language.fold, lexicon.language.pronouns)),
        )

    @cached_property
    def neighbours(self) -> list[csr_array]:
        return _neighbours(self.streams, len(self.forms))

    @cached_property
    def word_list(self) -> str:
        return "".join(f" {form} \n" for form in self.number)

    def uses(self, a: int, b: int) -> int:
        return self.counts[0][a] + self.counts[1][b]

    def like_pairs(self) -> list[tuple[int, int]]:
        """The pairs of like common words, no names, that divide the groups."""
        common = {
            i
            for counts in self.counts
            for i in np.argsort(-np.array(counts), kind="stable")[:_COMMON_WORDS].tolist()
            if counts[i] and not self.names[i]
        }
        chosen = sorted(common)
        pairs = [(chosen[a], chosen[b]) for a, b in like_words([self.forms[i] for i in chosen])]
        own, others = self.lopsided
        pairs += [(b, a) for a, b in pairs]
        pairs = [(a, b) for a, b in pairs if (own[a] or others[b]) and self.divides(a, b)]
        return sorted((a, b) for a, b in pairs if changes(self.forms[a], self.forms[b]))

    def divides(self, a: int, b: int) -> bool:
        """Whether the first group may write `a` where the second writes `b`."""
        only_first, only_second = self.lopsided[0][a], self.lopsided[1][b]
        if not (only_first or only_second):
            return False
        first, second = self.counts
        own = first[a] / self.sizes[0], second[b] / self.sizes[1]
        if not (only_first and only_second) and min(own) < max(own) / (2 * _UNEQUAL):
            return False  # a common word's rate wavers by more than a rare word could make up
        gain, loss = own[0] - second[a] / self.sizes[1], own[1] - first[b] / self.sizes[0]
        least = min(gain, loss)
        return least > 0 and max(gain, loss) <= _UNEQUAL * (least + 1 / min(self.sizes))

    def is_clear(self, a: int, b: int) -> bool:
        """Whether each group avoids the other's form."""
        return self.lopsided[0][a] and self.lopsided[1][b]

    def surprise(self, a: int, b: int) -> float:
        """Minus the log of the chance that the forms fall so unevenly, by Fisher's table."""
        (a1, b1), (a2, b2) = ((counts[a], counts[b]) for counts in self.counts)
        return (
            _log_ways(a1 + b1 + a2 + b2, a1 + a2) - _log_ways(a1 + b1, a1) - _log_ways(a2 + b2, a2)
        )


def _log_ways(total: int, chosen: int) -> float:
    """The log of the number of ways to choose so many of a total."""
    return lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)


def _tokens_of(group: Sequence[Sample]) -> Ints:
    """The texts, cut to an equal length where they are too long together."""
    sizes = np.sort([sample.stop - sample.start for sample in group])
    shares = (_MOST_TOKENS - (sizes.cumsum() - sizes)) // np.arange(len(sizes), 0, -1)
    most = max(1, int(shares.max()))
    ordered = sorted(group, key=lambda sample: (sample.document.name, sample.start))
    return np.concatenate([sample.ids[:most].copy() for sample in ordered])


def changes(one: str, other: str) -> list[Change]:
    """What turns one form into the other: anywhere, after the same letter, or before it."""
    one, other = f" {one} ", f" {other} "
    start = _shared_start(one, other)
    end = _shared_start(one[start:][::-1], other[start:][::-1])
    old, new = one[start : len(one) - end], other[start : len(other) - end]
    before, after = one[start - 1], one[len(one) - end]
    if max(len(old), len(new)) > min(2, max(len(one), len(other)) // 2 - 1):
        return []
    placed = [(before, old, new, ""), ("", old, new, after), (before, old, new, after)]
    return [("", old, new, ""), *placed] if old and new else placed


def _shared_start(one: str, other: str) -> int:
    for i, (x, y) in enumerate(zip(one, other, strict=False)):
        if x != y:
            return i
    return min(len(one), len(other))


def needed_surprise(change: Change) -> float:
    """Chance seldom repeats a change between the same two letters, as in `colour` and `honour`."""
    before, old, new, after = change
    narrow = before.strip() and after.strip() and max(len(old), len(new)) == 1
    return RULE_SURPRISE / 3 if narrow else RULE_SURPRISE


def _best(usage: _Usage, pairs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """A form that one group avoids has one counterpart: the one with the likest neighbours."""
    if not pairs:
        return []
    kept, taken = [], set[int]()
    for i in np.argsort(-_kinship(usage, pairs), kind="stable").tolist():
        own = {form for form, alone in zip(pairs[i], usage.lopsided, strict=True) if alone[form]}
        # `heare` must not take `hears` as well, but `hear` may stand for both `heare` and `heere`.
        if max(own, key=lambda form: usage.uses(form, form)) not in taken:
            kept.append(pairs[i])
            taken |= own
    return kept


def _kinship(usage: _Usage, pairs: Sequence[tuple[int, int]]) -> Floats:
    """For each pair, the cosine of its forms' neighbours, each in its own group."""
    first, second = usage.neighbours
    a, b = np.array(pairs).T
    return np.asarray(first[a].multiply(second[b]).sum(axis=1))


def _rules(
    usage: _Usage, like: Sequence[tuple[int, int]], best: set[tuple[int, int]]
) -> list[Change]:
    """The changes of letters that divide the groups far more often than they tell words apart."""
    support: dict[Change, dict[tuple[int, int], float]] = defaultdict(dict)
    for a, b in like:
        # Any two rare words fall apart easily, and one common pair makes no rule.
        weight = min(usage.surprise(a, b) - CHANCE, RULE_SURPRISE / 2)
        if _may_follow_rule(usage, a, b):
            for change in changes(usage.forms[a], usage.forms[b]):
                # Among rare words, which counterpart is best is mostly chance.
                if (a, b) in best or (
                    needed_surprise(change) < RULE_SURPRISE and _are_long(usage, a, b)
                ):
                    support[change][a, b] = weight
    rules: list[Change] = []
    for change in sorted(support, key=lambda change: (len(change[0] + change[3]), change)):
        before, old, new, after = change
        implied = {("", old, new, ""), (before, old, new, ""), ("", old, new, after)} & set(rules)
        if not implied and _is_rule(usage, change, support[change]):
            rules.append(change)
    return rules


def _is_rule(usage: _Usage, change: Change, backers: dict[tuple[int, int], float]) -> bool:
    """`backers` are the pairs that show the change, each with the weight of its evidence."""
    weight, needed = sum(backers.values()), needed_surprise(change)
    if weight < needed or len({usage.forms[a][:STEM] for a, _ in backers}) < FEWEST_PAIRS:
        return False
    pairs = _related(usage, change)
    clear = max(len(backers), sum(usage.is_clear(a, b) for a, b in pairs))
    against = sum(_tells_apart(usage, a, b) for a, b in pairs)
    if clear < _OUTWEIGHS * against * max(1, RULE_SURPRISE / weight):
        return False
    if any(_inflects(usage, a, b) for a, b in pairs):
        return False
    # Rare words have too few neighbours to compare, so a narrow rule that seldom fails needs none.
    long = {usage.forms[a][:STEM] for a, b in backers if _are_long(usage, a, b)}
    narrow = needed < RULE_SURPRISE and len(long) >= FEWEST_PAIRS + against
    uses = [usage.uses(a, b) for a, b in backers]
    return narrow or bool(np.average(_kinship(usage, list(backers)), weights=uses) >= _AKIN)


def _are_long(usage: _Usage, a: int, b: int) -> bool:
    return min(len(usage.forms[a]), len(usage.forms[b])) >= _LONG_WORD


def _tells_apart(usage: _Usage, a: int, b: int) -> bool:
    """Whether each form is in the group that ought to avoid it. Short words are alike anyway."""
    short = min(len(usage.forms[a]), len(usage.forms[b])) <= STEM
    return _are_endings(usage, a, b) or not (short or usage.lopsided[0][a] or usage.lopsided[1][b])


def _may_follow_rule(usage: _Usage, a: int, b: int) -> bool:
    return usage.is_clear(a, b) or (
        usage.divides(a, b) and usage.surprise(a, b) >= _SURPRISE and not _are_endings(usage, a, b)
    )


def _are_endings(usage: _Usage, a: int, b: int) -> bool:
    """Whether one group uses both forms, and they end in different letters as inflections do."""
    if usage.is_clear(a, b) or not any(counts[a] and counts[b] for counts in usage.counts):
        return False
    one, other = ("".join(filter(str.isalpha, usage.forms[i])) for i in (a, b))
    return one[-1:] != other[-1:] and not (one.startswith(other) or other.startswith(one))


def _inflects(usage: _Usage, a: int, b: int) -> bool:
    """Whether a group uses the two as different pronouns, so that the change is one of grammar."""
    return {usage.forms[a], usage.forms[b]} <= usage.pronouns and any(
        _UNEQUAL * min(counts[a], counts[b]) > max(counts[a], counts[b]) for counts in usage.counts
    )


def _related(usage: _Usage, change: Change) -> list[tuple[int, int]]:
    """All pairs of words that the change turns one into the other."""
    if change not in usage.related:
        before, old, new, after = change
        sought, put, words = before + old + after, before + new + after, usage.word_list
        backwards = words.count(put) < words.count(sought)  # the rarer letters are quicker
        sought, put = (put, sought) if backwards else (sought, put)
        pairs = usage.related[change] = []
        for match in re.finditer(re.escape(sought), words):
            start, end = match.span()
            head = words[words.rfind("\n", 0, start) + 1 : start]
            tail = words[end : words.find("\n", end)]
            if (changed := usage.number.get((head + put + tail).strip())) is not None:
                found = usage.number[(head + sought + tail).strip()]
                pairs.append((changed, found) if backwards else (found, changed))
    return usage.related[change]


def _by_rules(usage: _Usage, rules: Sequence[Change]) -> Iterator[tuple[int, int]]:
    """The pairs, however rare, that the rules explain, even if it takes several changes."""
    for rule in rules:
        for a, b in _related(usage, rule):
            if _may_follow_rule(usage, a, b):
                yield a, b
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
    for form, i in usage.number.items() if merged else ():
        skeletons[form.translate(merged)].append(i)
    for own in skeletons.values():
        for a, b in permutations(own, 2):
            differences = zip(usage.forms[a], usage.forms[b], strict=True)
            if usage.is_clear(a, b) and all(x == y or letters.get(x) == y for x, y in differences):
                yield a, b


def _by_neighbours(usage: _Usage, dividing: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The common pairs whose forms stand among the same words, more than other words do."""
    common = sorted(dividing, key=lambda pair: -usage.surprise(*pair))[:_MOST_LONE]
    pairs = [p for p in common if usage.surprise(*p) >= _SURPRISE and _may_stand_alone(usage, *p)]
    if not pairs:
        return
    first, second = usage.neighbours
    for a, b in pairs:
        to_second, to_first = _likeness(second, first, a), _likeness(first, second, b)
        likeness = to_second[b]
        if usage.is_clear(a, b):
            rivals = max((to_second > likeness).sum(), (to_first > likeness).sum())
            fits = rivals <= _RIVALS
        else:
            # One group has both words. Where the other has one for both, it has the uses of both.
            across, both, lost, kept = (
                (to_first, second, b, a) if usage.lopsided[1][b] else (to_second, first, a, b)
            )
            within = _likeness(both, both, lost)[kept]
            fits = across[kept] == across.max() and likeness >= _MERGED * within
        if fits and likeness > 0:
            yield a, b


def _may_stand_alone(usage: _Usage, a: int, b: int) -> bool:
    """Pronouns and inflections share their neighbours too, and a narrator may avoid some."""
    one, other = usage.forms[a], usage.forms[b]
    found = changes(one, other)
    if not found or min(len(one), len(other)) < 2 or {one, other} <= usage.pronouns:
        return False
    if _are_endings(usage, a, b):
        return False
    # An inflection gives many pairs of which a group uses both.
    change = ("", *found[-1][1:3], " ") if found[-1][3] == " " else found[-1]
    pairs = _related(usage, change)
    both = sum(any(counts[x] and counts[y] for counts in usage.counts) for x, y in pairs)
    return both <= max(FEWEST_PAIRS, sum(usage.is_clear(*pair) for pair in pairs))


def _neighbours(streams: Sequence[Ints], size: int) -> list[csr_array]:
    """For each group, a unit row for each form, of the forms before it and after it."""
    rarity = np.tile(np.bincount(np.concatenate(streams), minlength=size) ** -0.25, 2)
    profiles = []
    for stream in streams:
        rows = np.concatenate([stream[1:], stream[:-1]])
        columns = np.concatenate([stream[:-1], stream[1:] + size])
        profile = csr_array((np.ones(len(rows)), (rows, columns)), (size, 2 * size))
        profile.data = np.sqrt(profile.data) * rarity[profile.indices]
        lengths = np.sqrt(profile.power(2).sum(axis=1))
        profiles.append(csr_array(diags_array(1 / lengths.clip(1e-9)) @ profile))
    return profiles


def _likeness(among: csr_array, source: csr_array, form: int) -> Floats:
    """The cosine of every row of one group with a form's row in another."""
    return np.asarray(among @ source[[form]].toarray()[0])
