"""From probabilities to an outcome, and the outcome in plain words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from auctor.attribution.evidence import Clue
from auctor.attribution.refusal import Refusal, all_refused, too_short
from auctor.attribution.track_record import TrackRecord
from auctor.evaluation.attributor import FEWEST_FOR_STRANGERS
from auctor.notices import Item, Notice, Remedy, caution, warning
from auctor.settings.attribute import AttributeSettings
from auctor.text.samples import Sample
from auctor.wording import chance, counted, listed

Outcome = Literal["attributed", "undecided", "none"]

_MIXED_SHARE = 0.25
_NOTABLE_RUN = 3
_FEW_STRANGERS = 5
_NOTABLE_ERRORS = 3


@dataclass(frozen=True, slots=True)
class Candidate:
    author: str
    probability: float


@dataclass(frozen=True)
class Chunk:
    """The words from `start` up to `end`, judged on their own. The best three are kept."""

    start: int
    end: int
    candidates: tuple[Candidate, ...]
    p_none: float | None
    opening: str


@dataclass(frozen=True)
class Opinion:
    """What another method makes of a text, if the author is among the candidates."""

    method: str
    author: str
    probability: float
    accuracy: float  # on the held-out known texts


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """The answer for one questioned text. `record` is None if the text could not be judged."""

    name: str
    words: int
    outcome: Outcome
    statement: str
    candidates: tuple[Candidate, ...]
    p_none: float | None
    chunks: tuple[Chunk, ...] = ()
    mixed: tuple[str, ...] = ()  # the authors to whom different chunks point firmly
    record: TrackRecord | None = None
    clues: tuple[Clue, ...] = ()
    opinions: tuple[Opinion, ...] = ()
    refusal: Notice | None = None

    @property
    def author(self) -> str | None:
        return self.candidates[0].author if self.outcome == "attributed" else None

    @property
    def agreeing(self) -> int:
        """How many other methods rank the same candidate first."""
        return sum(opinion.author == self.candidates[0].author for opinion in self.opinions)


def refusals(
    texts: Sequence[Sample],
    authors: Sequence[str],
    fewest_words: int,
    reasons: Mapping[Sample, Refusal],
) -> dict[int, Verdict]:
    """No verdict on the texts that are too short or have another reason."""
    equal = tuple(Candidate(author, 1 / len(authors)) for author in authors)
    refused = {}
    for i, text in enumerate(texts):
        words, reason = text.word_count, reasons.get(text)
        if words < fewest_words:
            reason = too_short(words, fewest_words)
        if reason:
            refused[i] = Verdict(
                name=text.document.name,
                words=words,
                outcome="undecided",
                statement=f"No verdict on {text.document.file_name}: {reason}.",
                candidates=equal,
                p_none=None,
                refusal=reason.notice("verdict", Item.of(text.document)),
            )
    if len(refused) == len(texts):
        notices = [verdict.refusal for verdict in refused.values() if verdict.refusal]
        raise all_refused([verdict.statement for verdict in refused.values()], notices)
    return refused


def firm_hands(chunks: Sequence[Chunk], threshold: float) -> tuple[tuple[str, ...], bool]:
    """The authors who firmly hold parts of a text, if several do, and whether two hold much."""
    firm = [
        c.candidates[0].author if c.candidates[0].probability >= threshold else "" for c in chunks
    ]
    held = Counter(filter(None, firm))
    large = [author for author in held if held[author] >= _MIXED_SHARE * len(chunks)]
    in_a_run = {author for author, run in groupby(firm) if len(list(run)) >= _NOTABLE_RUN}
    hands = tuple(author for author in held if author in large or author in in_a_run)
    return (hands if len(hands) > 1 else ()), len(large) > 1


def decide(
    candidates: Sequence[Candidate],
    p_none: float | None,
    chunks: Sequence[Chunk],
    *,
    unlike: bool,
    conditional: bool,
    settings: AttributeSettings,
) -> tuple[Outcome, str]:
    """The outcome and its statement. `unlike`: no held-out known text matched so poorly."""
    best = candidates[0]
    odds = f"{best.author} (probability {chance(best.probability)})"
    hands, divided = firm_hands(chunks, settings.attribute_at)
    parts = (
        f" Different parts point firmly to {listed(hands)}, so it may have more than one author."
        if hands
        else ""
    )
    proviso = " This holds only if the author is among the candidates."
    if settings.closed_set:
        weak = best.probability < settings.attribute_at
        caution = " That is too weak to rely on." if weak else ""
        return "attributed", f"The best candidate is {odds}.{caution}{proviso}{parts}"
    if divided:
        return "undecided", f"Undecided.{parts}"
    if p_none is not None and p_none >= settings.none_at:
        return "none", (
            f"Probably by none of these candidates (probability {chance(p_none)}).{parts}"
        )
    if best.probability < settings.attribute_at:
        outsider = f" The chance that it is by none of them is {chance(p_none)}." if p_none else ""
        needed = f"{settings.attribute_at:.0%}"
        short = "just short" if chance(best.probability) == needed else "short"
        return "undecided", (
            f"Undecided. The best candidate is {odds}, {short} of the {needed} "
            f"needed to name an author.{outsider}{parts}"
        )
    if unlike and conditional:
        return "undecided", (
            f"Undecided. The nearest candidate is {best.author}, but the match is poorer than for "
            f"any known text that was held out, so the author may be someone else.{parts}"
        )
    return "attributed", f"Attributed to {odds}.{proviso if conditional else ''}{parts}"


def _overconfidence(records: Sequence[TrackRecord], threshold: float) -> list[Notice]:
    """A warning if held-out texts were misnamed more often than the threshold allows."""
    shares = {
        record.words: wrong.value / (wrong.value + record.named_rightly.value)
        for record in records
        if round((wrong := record.named_wrongly).value * wrong.cases) >= _NOTABLE_ERRORS
    }
    if max(shares.values(), default=0) <= 1 - threshold:
        return []
    words = max(shares, key=shares.__getitem__)
    return [
        warning(
            "overconfident",
            "High probabilities are too high here: where an author was named for a held-out text "
            f"of about {counted(words, 'word')}, it was the wrong one {shares[words]:.0%} of the "
            "time.",
            remedy=Remedy("Add known texts, or raise {}.", "attribute_at"),
        )
    ]


def verdict_notices(verdicts: Sequence[Verdict], settings: AttributeSettings) -> list[Notice]:
    """Why texts were refused, and what limits the verdicts on the rest."""
    notices = [verdict.refusal for verdict in verdicts if verdict.refusal]
    records = [verdict.record for verdict in verdicts if verdict.record]
    strangers = min(record.stranger_authors for record in records)
    if not strangers and not settings.closed_set:
        notices.append(
            caution(
                "no-strangers",
                f"With fewer than {FEWEST_FOR_STRANGERS} candidates and no background, the chance "
                "that none of them is the author cannot be measured: a verdict holds only if the "
                "author is among the candidates.",
                remedy=Remedy("To measure it, give texts by other authors with {}.", "background"),
            )
        )
    elif strangers and not all(record.holds_for_outsiders for record in records):
        notices.append(
            caution(
                "distant-background",
                "The candidates resemble each other more than they resemble the background, so the "
                "chance of 'none of these' does not cover an outsider who writes as they do.",
                remedy=Remedy("Give texts closer in genre and date with {}.", "background"),
            )
        )
    if 0 < strangers < _FEW_STRANGERS:
        notices.append(
            caution(
                "few-strangers",
                "The chance of 'none of these' rests on "
                f"{counted(strangers, 'background author')}, and is a rough figure.",
                remedy=Remedy(f"Give at least {_FEW_STRANGERS} with {{}}.", "background"),
            )
        )
    notices += _overconfidence(records, settings.attribute_at)
    named = [verdict for verdict in verdicts if verdict.author]
    if disputed := [Item.named(one.name) for one in named if 2 * one.agreeing < len(one.opinions)]:
        notices.append(
            warning("methods-disagree", "Most other methods put someone else first", disputed)
        )
    if mixed := [Item.named(v.name, listed(v.mixed)) for v in verdicts if v.mixed]:
        notices.append(caution("mixed-hands", "Chunks point firmly to different authors", mixed))
    return notices
