"""Settings of co-occurrence networks and `net-knn`."""

from dataclasses import dataclass

from auctor.settings.base import Checked


@dataclass(frozen=True, kw_only=True)
class NetworkSettings(Checked):
    """Settings of co-occurrence networks and `net-knn`."""

    heading = "Networks (net-knn)"
