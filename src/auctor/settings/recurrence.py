"""Settings of recurrence measures and `ga-centroid`."""

from dataclasses import dataclass

from auctor.settings.base import Checked


@dataclass(frozen=True, kw_only=True)
class RecurrenceSettings(Checked):
    """Settings of recurrence measures and `ga-centroid`."""

    heading = "Recurrence (ga-centroid)"
