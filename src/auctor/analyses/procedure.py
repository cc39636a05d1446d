"""What was done, as sentences for the methods section of a paper."""

from auctor.evaluation.attributor import Attributor
from auctor.text.language import Language
from auctor.version import __version__


def describe_model(attributor: Attributor, language: Language) -> str:
    """The tokens, features, classifier and calibration."""
    method = attributor.method
    held_out = "parts of works" if attributor.known.in_parts else "whole works"
    return (
        f"The analysis used auctor {__version__} (language: {language.name}). Words were "
        "lower-cased, and differences of spacing, quotation marks and dashes were removed. "
        f"{attributor.sampling.description} The features were {method.features.description}. "
        "The classifier was "
        f"{method.classifier.description}. Scores were turned into probabilities by holding out "
        f"{held_out} from the known texts and scoring excerpts of them at about the length of the "
        "text in question, with all candidates equally likely beforehand."
    )
