"""Settings of `evaluate`."""

from dataclasses import dataclass

from auctor.settings.base import setting
from auctor.settings.methods import MethodSettings


@dataclass(frozen=True, kw_only=True)
class EvaluateSettings(MethodSettings):
    """How often is a method right?"""

    folds: int = setting(
        20, "Number of folds. As many as there are works holds out one at a time.", least=2
    )
