"""Referees that have never seen the corpus on which they are scored."""

import json
from pathlib import Path
from unittest.mock import patch

from auctor.attribution import referee

HELD_OUT = Path(__file__).with_name("held_out_referees.json")


def referee_without(family):
    """A context in which auctor uses the referee that was fitted without a family of corpora."""
    fitted = referee.Referee(json.loads(HELD_OUT.read_bytes())[family])
    return patch.object(referee, "shipped", lambda: fitted)
