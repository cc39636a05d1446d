"""The commands that follow one text from start to end."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import auctor
from auctor.cli.attribution import Known
from auctor.cli.commands import Run, analysis_command
from auctor.settings.roll import RollSettings

if TYPE_CHECKING:
    from auctor.analyses.result import Result


@analysis_command(RollSettings)
def roll(
    run: Run,
    known: Known,
    text: Annotated[Path | None, typer.Argument(help="The text to read in windows.")] = None,
    background: Annotated[
        Path | None, typer.Option(help="Texts by other authors, who stand for strangers.")
    ] = None,
) -> "Result":
    """Whose style does each stretch of a text have? Classifies overlapping windows."""
    result: Result = auctor.roll(
        known, text or (), background=background or (), explain=run.reporting, **run.options
    )
    return result


COMMANDS = (roll,)
