"""Reads version 1, which named classes by their modules and held training tables."""

from typing import Any

from auctor.checks.sketches import sketches
from auctor.models.base import Training
from auctor.runtime import reproducible_algebra
from auctor.storage.exposure import has_long_ngrams
from auctor.storage.tags import class_of

# The keys are what the files say. They stay as they are when a class moves.
TAGS = {
    "analyses.counting.Columns": "feature-table",
    "analyses.explore_groups.Grouping": "grouping",
    "analyses.explore_result.Agreement": "agreement",
    "analyses.result.Input": "input",
    "analyses.result.Provenance": "provenance",
    "analyses.trained.TrainedModel": "model",
    "checks.language.CommonWords": "common-words",
    "checks.language.Register": "register",
    "checks.metadata.Kinds": "kinds",
    "checks.survey.Expectations": "expectations",
    "evaluation.calibration.Calibration": "calibration",
    "evaluation.calibration.Cases": "cases",
    "evaluation.calibration.StrangerModel": "stranger-model",
    "evaluation.scorer.Roster": "roster",
    "evaluation.scorer.Scorer": "scorer",
    "evaluation.scorer.Trial": "trial",
    "features.blocks.Blocks": "blocks",
    "features.chaos.ChaosGame": "chaos-game",
    "features.chaos.ChaosImages": "chaos-images",
    "features.complexity.Complexity": "complexity",
    "features.families.Joined": "joined",
    "features.families.JoinedColumns": "joined-columns",
    "features.families.Standardised": "standardised",
    "features.families.StandardisedColumns": "standardised-columns",
    "features.frequencies.Frequencies": "frequencies",
    "features.frequencies.FrequencyColumns": "frequency-columns",
    "features.function_words.WordList": "word-list",
    "features.letters.LetterColumns": "letter-columns",
    "features.letters.Letters": "letters",
    "features.morphology.Morphology": "morphology",
    "features.morphology.MorphologyColumns": "morphology-columns",
    "features.network.Networks": "word-networks",
    "features.ngrams.Ngrams": "ngrams",
    "features.ngrams.Vocabulary": "vocabulary",
    "features.recurrence.Recurrence": "recurrence",
    "features.selection.Selection": "selection",
    "features.typing_habits.Habits": "typing-columns",
    "features.typing_habits.Typing": "typing",
    "features.typing_habits.TypingFrequencies": "typing-frequencies",
    "features.views.ViewColumns": "view-columns",
    "features.views.Views": "views",
    "models.base.Method": "method",
    "models.bayes.NaiveBayes": "bayes",
    "models.classic.ExactSamples": "exact-samples",
    "models.delta.Delta": "delta",
    "models.fcgr.ReducedNetwork": "reduced-network",
    "models.ga_centroid.WeightedCentroid": "weighted-centroid",
    "models.genetic.GeneticSearch": "genetic-search",
    "models.knn.Neighbours": "knn",
    "models.net_knn.SubsetKnn": "subset-knn",
    "models.nsc.ShrunkenCentroids": "nsc",
    "models.pnn.Pnn": "pnn",
    "models.ridge.Linear": "linear",
    "models.ridge.Ridge": "ridge",
    "models.svm.Svm": "svm",
    "text.language.Language": "language",
    "text.samples.Chunks": "chunks",
    "text.samples.WholeIfEven": "whole-if-even",
}


def build(node: dict[str, Any], fields: dict[str, Any]) -> Any:
    """Today's object for one that version 1 stored, from fields that are already migrated."""
    name = node["class"]
    if name == "models.base.Training":
        return Training(fields["matrix"], fields["labels"], fields["classes"], fields["works"])
    if name == "models.stored.Refitted":
        with reproducible_algebra():
            return fields["classifier"].fit(fields["training"]).fitted
    tag = TAGS[name]
    return class_of(tag)(**(_model_fields(fields) if tag == "model" else fields))


def migrated(content: Any) -> Any:
    """A file's whole content. A layout held its tree and map as plain dictionaries."""
    if not isinstance(content, dict):
        return content
    return content | {tag: class_of(tag)(**content[tag]) for tag in ("tree", "map") if content[tag]}


def _model_fields(fields: dict[str, Any]) -> dict[str, Any]:
    prints = fields.pop("fingerprints")
    return fields | {
        "sketches": dict(zip(prints, sketches(list(prints.values())), strict=True)),
        # Without the texts there is no measuring how much of them long n-grams spell out.
        "exposed_share": float(has_long_ngrams(fields["scorer"])),
        "original_format": 1,
    }
