"""Settings of chaos-game images and `fcgr`."""

from dataclasses import dataclass

from auctor.settings.base import Checked


@dataclass(frozen=True, kw_only=True)
class ChaosSettings(Checked):
    """Settings of chaos-game images and `fcgr`."""

    heading = "Chaos game (fcgr)"
