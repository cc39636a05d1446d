"""The commands that name authors, and measure how well they do."""

import itertools
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import auctor
from auctor.cli.commands import Jobs, Json, Out, Overwrite, Run, analysis_command, deliver
from auctor.settings.attribute import AttributeSettings
from auctor.settings.evaluate import EvaluateSettings

if TYPE_CHECKING:
    from auctor.analyses.result import Result

Known = Annotated[
    Path, typer.Argument(help="A folder of Author_Title.txt files, or of one folder per author.")
]


@analysis_command(AttributeSettings)
def attribute(
    run: Run,
    known: Known,
    questioned: Annotated[list[Path] | None, typer.Argument(help="Files or folders.")] = None,
    background: Annotated[
        Path | None, typer.Option(help="Texts by other authors, who stand for strangers.")
    ] = None,
) -> "Result":
    """Who wrote this? Names a known author, says 'none of these', or stays undecided."""
    return auctor.attribute(
        known, questioned or (), background=background or (), explain=run.reporting, **run.options
    )


@analysis_command(EvaluateSettings)
def evaluate(
    run: Run,
    known: Known,
    test: Annotated[Path | None, typer.Option(help="Score this corpus in place of folds.")] = None,
) -> "Result":
    """How often is a method right on these texts?"""
    return auctor.evaluate(known, test, explain=run.reporting, **run.options)


def demo(
    out: Out = None, overwrite: Overwrite = False, json: Json = False, jobs: Jobs = None
) -> None:
    """Attribute three model-written texts, and write a report to a new folder."""
    from auctor.demo import run_demo

    folders = (Path(f"auctor-demo-{n}" if n > 1 else "auctor-demo") for n in itertools.count(1))
    out = out or next(folder for folder in folders if not folder.exists())
    deliver(run_demo, out=out, overwrite=overwrite, json=json, jobs=jobs)


COMMANDS = (attribute, evaluate, demo)
