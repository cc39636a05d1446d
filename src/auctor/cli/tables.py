"""The commands that print words and tables."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import auctor
from auctor.cli.commands import Run, analysis_command
from auctor.cli.console import show, tell
from auctor.settings.common import Settings
from auctor.settings.tables import DistanceSettings, TableSettings

if TYPE_CHECKING:
    from auctor.analyses.result import Result

Texts = Annotated[
    Path, typer.Argument(help="A folder of texts, one text, or a table of frequencies.")
]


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
    preset: Annotated[str | None, typer.Option(help="With stylo, that tool's tokens.")] = None,
    keep_case: Annotated[bool, typer.Option("--keep-case", help="Keep capitals.")] = False,
    spelling_table: Annotated[Path | None, typer.Option(help="Variant and standard forms.")] = None,
    splitting_rule: Annotated[str | None, typer.Option(help="stylo's word separator.")] = None,
) -> None:
    """Print a text's words, one on each line, in lower case."""
    from auctor.analyses.notices import UNSPACED_NOTICE
    from auctor.corpus.loading import as_corpus
    from auctor.text.detection import language_for
    from auctor.text.tokens import tokenize_all

    if file.is_dir():
        raise auctor.InputError(f"{file} is a folder. Give one text file.")
    settings = Settings(
        language=language,
        preset=preset,
        keep_case=keep_case,
        spelling_table=str(spelling_table) if spelling_table else None,
        splitting_rule=splitting_rule,
    )
    documents = as_corpus(file, settings).documents
    if len(documents) > 1:
        raise auctor.InputError(f"{file} holds {len(documents):,} texts. Give one text file.")
    (found,) = tokenize_all(documents, language_for(documents, settings))
    if words := found.words(pronouns=pronouns):
        show("\n".join(words))
    if found.counts_characters:
        tell(f"Warning: {UNSPACED_NOTICE}")


COMMANDS = (distances, features, tokens)
