"""The commands that print words and tables."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import auctor
from auctor.cli.commands import Run, analysis_command
from auctor.cli.console import show, tell
from auctor.settings.tables import DistanceSettings, TableSettings

if TYPE_CHECKING:
    from auctor.analyses.result import Result

Texts = Annotated[Path, typer.Argument(help="A text file, or a folder of them.")]


@analysis_command(DistanceSettings)
def distances(run: Run, corpus: Texts) -> "Result":
    """Print the distances between all texts, as CSV."""
    return auctor.distance_table(corpus, **run.options)


@analysis_command(TableSettings)
def features(run: Run, corpus: Texts) -> "Result":
    """Print each text's commonest features in percent, as CSV."""
    return auctor.feature_table(corpus, **run.options)


def tokens(
    file: Annotated[Path, typer.Argument(help="A text file.")],
    language: Annotated[str | None, typer.Option(help="ISO 639 code. Detected if absent.")] = None,
    pronouns: Annotated[bool, typer.Option(help="Keep personal pronouns.")] = True,
) -> None:
    """Print a text's words, one on each line, in lower case."""
    from auctor.analyses.notices import UNSPACED_NOTICE

    if file.is_dir():
        raise auctor.InputError(f"{file} is a folder. Give one text file.")
    found = auctor.tokenize(auctor.load(file)[0], language)
    if words := found.words(pronouns=pronouns):
        show("\n".join(words))
    if found.counts_characters:
        tell(f"Warning: {UNSPACED_NOTICE}")


COMMANDS = (distances, features, tokens)
