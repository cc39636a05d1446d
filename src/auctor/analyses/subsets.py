"""Which network measures recognise the authors? The experiment of the `net-knn` paper."""

from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from auctor.analyses.exhibits.net_knn import network_exhibits
from auctor.analyses.material import lone_work_warnings, prepare
from auctor.analyses.result import Provenance, Result, Table
from auctor.analyses.study_recording import recorded
from auctor.arrays import Floats, Ints
from auctor.corpus.corpus import Corpus
from auctor.corpus.loading import CorpusLike, as_corpus
from auctor.errors import InputError
from auctor.evaluation import metrics
from auctor.evaluation.block_votes import nested_votes, published_votes, recognised
from auctor.evaluation.designs import shuffled
from auctor.evaluation.excerpts import MOST_ROWS, training_rows
from auctor.evaluation.metrics import Rate
from auctor.evaluation.works import deal
from auctor.features.base import dense
from auctor.features.blocks import Blocks
from auctor.features.families import family_for
from auctor.features.network import Networks
from auctor.models.net_knn import LENGTH_SHOWS, SubsetKnn
from auctor.models.subset_search import MOST_COLUMNS
from auctor.runtime import Progress, reproducible_algebra, running
from auctor.settings.subsets import SubsetSettings
from auctor.settings.usage import require_used
from auctor.wording import counted

_OPTIMISTIC = (
    "This is the published protocol, which picks the subset on the folds that it reports. Its "
    "figures are optimistic: set them beside those for shuffled labels, or use --protocol nested."
)


@dataclass(frozen=True)
class Recognition:
    name: str
    author: str
    blocks: int
    blocks_right: int
    recognised: bool
    majority: str | None  # the author, if any, of more than half of the blocks


@dataclass(frozen=True, kw_only=True, eq=False)
class SubsetStudy(Result):
    """The confusion matrices have a row for each true author; `chosen` is a share of the folds."""

    kind = "subsets"
    settings: SubsetSettings
    right: Rate
    blocks_right: Rate
    shuffled: Floats = field(repr=False)  # the share of texts recognised in each shuffle
    authors: tuple[str, ...]
    texts: tuple[Recognition, ...] = field(repr=False)
    block_confusion: Ints = field(repr=False)
    text_confusion: Ints = field(repr=False)  # the last column holds texts without a majority
    measures: tuple[str, ...] = field(repr=False)
    chosen: Floats = field(repr=False)
    procedure: str = field(repr=False)

    @property
    def p_value(self) -> float:
        """How often shuffled labels do as well."""
        return float(((self.shuffled >= self.right.value).sum() + 1) / (len(self.shuffled) + 1))

    def summary(self) -> str:
        usual = [name for name, one in zip(self.measures, self.chosen, strict=True) if one > 0.5]
        flattering = " (optimistic: the published protocol)" * (self.settings.protocol == "paper")
        return "\n".join(
            [
                f"Texts recognised{flattering}: {self.right}",
                f"Blocks right: {self.blocks_right}",
                f"Texts recognised with shuffled labels: {self.shuffled.mean():.1%} on average in "
                f"{counted(len(self.shuffled), 'shuffle')} (p = {self.p_value:.3f})",
                f"Chosen in most folds: {', '.join(usual) or 'no measure'}",
            ]
        )

    def tables(self) -> dict[str, Table]:
        def confusion(counts: Ints, *more: str) -> Table:
            rows = [[name, *row] for name, row in zip(self.authors, counts.tolist(), strict=True)]
            return Table(["true author", *self.authors, *more], rows)

        return {
            "texts": Table(
                ["text", "author", "blocks", "blocks_right", "recognised", "majority"],
                [list(vars(one).values()) for one in self.texts],
            ),
            "text_confusion": confusion(self.text_confusion, "no majority"),
            "block_confusion": confusion(self.block_confusion),
            "measures": Table(
                ["measure", "share_of_folds"],
                list(zip(self.measures, self.chosen.tolist(), strict=True)),
            ),
        }

    def findings(self) -> dict[str, Any]:
        return {
            "protocol": self.settings.protocol,
            "recognised": self.right.value,
            "recognised_interval": [self.right.low, self.right.high],
            "block_accuracy": self.blocks_right.value,
            "shuffled": self.shuffled.tolist(),
            "p_value": self.p_value,
            "authors": self.authors,
            "texts": [asdict(one) for one in self.texts],
            "text_confusion": self.text_confusion.tolist(),
            "block_confusion": self.block_confusion.tolist(),
            "measures": dict(zip(self.measures, self.chosen.tolist(), strict=True)),
        }


@recorded
def subsets(
    known: CorpusLike,
    *,
    explain: bool = True,
    jobs: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> SubsetStudy:
    """Hold out each work, and count the texts with more than half of their blocks right.

    `explain=False` skips the report's word graph. The options are the fields of `SubsetSettings`.
    """
    settings = SubsetSettings.of(options)
    require_used(settings, ["net-knn"])
    with running(jobs, progress), reproducible_algebra():
        corpus = as_corpus(known, settings)
        if settings.authors:
            corpus = corpus.by(*settings.authors)
        material = prepare(corpus, Corpus([]), Corpus([]), settings)
        texts, language = material.known.testable(), material.language
        blocks = Blocks.of(settings, language).suited_to(texts.texts)
        family = family_for(settings, language, features="network")
        if not isinstance(family, Networks):
            raise InputError(
                "The command subsets tries network measures. For other features, use "
                "`auctor evaluate --method net-knn`, which searches up to "
                f"{MOST_COLUMNS} of any kind."
            )
        rows = training_rows(texts, blocks)
        if len(rows) > MOST_ROWS or len(np.unique(texts.works)) < 3:
            raise InputError(
                f"The search needs at least 3 different works and at most {MOST_ROWS:,} blocks."
            )
        owners = np.array([text for text, _ in rows])
        matrix = dense(family.transform([block for _, block in rows]))
        random = np.random.default_rng(settings.seed)
        dealt = [shuffled(texts, random).labels for _ in range(settings.shuffles)]
        labellings, works = np.array([texts.labels, *dealt])[:, owners], texts.works[owners]
        knn = SubsetKnn(settings.block_neighbours, settings.subset_search, settings.seed)
        folds = deal(labellings[0], works, settings.folds, settings.seed)
        paper = settings.protocol == "paper"
        votes = (published_votes if paper else nested_votes)(knn, matrix, labellings, works, folds)

        authors, hits = texts.authors, votes.classes == labellings
        by_text = np.array([recognised(own, owners) for own in hits])
        tallies = np.zeros((len(texts.texts), len(authors)), int)
        np.add.at(tallies, (owners, votes.classes[0]), 1)
        sizes = tallies.sum(axis=1)
        majority = np.where(2 * tallies.max(axis=1) > sizes, tallies.argmax(axis=1), len(authors))
        return SubsetStudy(
            settings=settings,
            provenance=Provenance.of(language, known=corpus),
            warnings=(
                *[_OPTIMISTIC] * paper,
                *[LENGTH_SHOWS] * (not blocks.words),
                *material.warnings,
                *lone_work_warnings(material.known),
            ),
            exhibits=tuple(network_exhibits(texts.texts[0], family)) if explain else (),
            right=metrics.rate(by_text[0], texts.works),
            blocks_right=metrics.rate(hits[0], works),
            shuffled=by_text[1:].mean(axis=1),
            authors=authors,
            texts=tuple(
                Recognition(
                    text.name,
                    authors[label],
                    int(sizes[i]),
                    int(tallies[i, label]),
                    bool(by_text[0, i]),
                    (*authors, None)[majority[i]],
                )
                for i, (text, label) in enumerate(zip(texts.texts, texts.labels, strict=True))
            ),
            block_confusion=metrics.confusion(labellings[0], votes.classes[0], len(authors)),
            text_confusion=metrics.confusion(texts.labels, majority, len(authors) + 1)[:-1],
            measures=family.measures,
            chosen=votes.subsets.mean(axis=0),
            procedure=_procedure(settings, blocks, family, len(np.unique(folds))),
        )


def _procedure(settings: SubsetSettings, blocks: Blocks, family: Networks, folds: int) -> str:
    choice = "All the measures were used."
    if settings.subset_search:
        where = "inside each fold, on its training works alone"
        if settings.protocol == "paper":
            where = "on the folds that are reported, as published, which is optimistic"
        choice = f"The best of {2 ** len(family.measures) - 1:,} subsets was chosen {where}."
    taken = f"Up to {counted(settings.blocks_per_text, 'block')} were taken evenly from each text. "
    return (
        f"{taken * bool(blocks.words)}The features were {family.description}. Whole works were "
        f"held out in {folds} folds, and each block took the author of its "
        f"{counted(settings.block_neighbours, 'nearest neighbour')} in standardised Euclidean "
        f"distance. {choice} A text was recognised when more than half of its blocks were. "
        "Intervals are Wilson's, with the works as independent cases. The whole procedure was "
        f"repeated {counted(settings.shuffles, 'time')} with the authors shuffled among the works."
    )
