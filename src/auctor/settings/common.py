"""What every analysis takes."""

from dataclasses import dataclass

from auctor.settings.base import setting
from auctor.settings.reading import ReadingSettings


@dataclass(frozen=True, kw_only=True)
class Settings(ReadingSettings):
    """What every analysis takes."""

    language: str | None = setting(None, "ISO 639 code of the texts' language. Detected if absent.")
    seed: int = setting(0, "Seed for anything drawn at random.", least=0, most=2**32 - 1)
