"""Tables of features, and of the distances between texts."""

from dataclasses import dataclass, field
from typing import Any

from auctor.analyses.notices import files, too_few_features, unspaced_script
from auctor.analyses.result import Provenance, Result, Table
from auctor.arrays import Floats
from auctor.corpus.loading import CorpusLike, as_corpus
from auctor.distances import pairwise
from auctor.errors import InputError
from auctor.features.base import dense
from auctor.features.families import family_for
from auctor.runtime import Progress, running
from auctor.settings.tables import DistanceSettings, TableSettings
from auctor.text.detection import language_for
from auctor.text.samples import whole_texts

LARGEST_TABLE = 200_000_000


@dataclass(frozen=True, kw_only=True, eq=False)
class MatrixResult(Result):
    """Numbers with a row for each text."""

    names: tuple[str, ...] = field(repr=False)
    columns: tuple[str, ...] = field(repr=False)
    values: Floats = field(repr=False)

    def summary(self) -> str:
        return self.tables()[self.kind].to_csv().removesuffix("\n")

    def tables(self) -> dict[str, Table]:
        rows = [[name, *row] for name, row in zip(self.names, self.values.tolist(), strict=True)]
        return {self.kind: Table(["text", *self.columns], rows)}

    def findings(self) -> dict[str, Any]:
        return {"texts": self.names, "columns": self.columns, "values": self.values.tolist()}


@dataclass(frozen=True, kw_only=True, eq=False)
class FeatureTable(MatrixResult):
    """Each feature as a percentage of all such features in the text, commonest first."""

    kind = "features"
    settings: TableSettings


@dataclass(frozen=True, kw_only=True, eq=False)
class DistanceTable(MatrixResult):
    """The distance between each pair of texts."""

    kind = "distances"
    settings: DistanceSettings


def feature_table(
    corpus: CorpusLike, *, jobs: int | None = None, progress: Progress | None = None, **options: Any
) -> FeatureTable:
    """Count the commonest features. The options are the fields of `TableSettings`."""
    with running(jobs, progress):
        return _feature_table(corpus, TableSettings.of(options))


def distance_table(
    corpus: CorpusLike, *, jobs: int | None = None, progress: Progress | None = None, **options: Any
) -> DistanceTable:
    """Compare every text with every other. The options are the fields of `DistanceSettings`."""
    settings = DistanceSettings.of(options)
    with running(jobs, progress):
        table = _feature_table(corpus, settings)
        if len(table.names) < 2:
            raise InputError(f"Only {table.names[0]} was found. Distances need at least two texts.")
        _require_room(len(table.names), len(table.names))
        values = pairwise(table.values, distance=settings.distance)
    return DistanceTable(
        settings=settings,
        provenance=table.provenance,
        warnings=table.warnings,
        names=table.names,
        columns=table.names,
        values=values,
    )


def _feature_table(texts: CorpusLike, settings: TableSettings) -> FeatureTable:
    corpus = as_corpus(texts, settings)
    if not len(corpus):
        raise InputError("The corpus holds no text. Give at least one.")
    language = language_for(corpus.documents, settings)
    family = family_for(settings, language)
    samples = whole_texts(corpus.documents, language)
    if empty := [sample for sample in samples if not sample.tokens.has_words]:
        raise InputError(f"There is no word in {files(empty)}. Remove or replace it.")
    _require_room(len(samples), min(settings.mfw or 0, sum(len(sample.ids) for sample in samples)))
    extractor, matrix = family.fit(samples)
    return FeatureTable(
        settings=settings,
        provenance=Provenance.of(language, corpus=corpus),
        warnings=(
            *corpus.warnings,
            *unspaced_script(samples),
            *too_few_features(settings.mfw, matrix.shape[1]),
        ),
        names=tuple(document.name for document in corpus),
        columns=tuple(extractor.names),
        values=dense(matrix),
    )


def _require_room(rows: int, columns: int) -> None:
    if rows * columns > LARGEST_TABLE:
        raise InputError(
            f"A table of {rows:,} by {columns:,} is over the limit of {LARGEST_TABLE:,} cells. "
            "Use fewer texts or features."
        )
