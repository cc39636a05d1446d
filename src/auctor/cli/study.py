"""The command that repeats a study."""

from pathlib import Path
from typing import Annotated

import typer

import auctor
from auctor.cli.commands import Jobs, Json, Out, Overwrite, Scheduler, deliver


def run(
    study: Annotated[
        Path, typer.Argument(help="A study.toml or its folder, or a stylo_config.txt.")
    ],
    out: Out = None,
    overwrite: Overwrite = False,
    json: Json = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Repeat the analysis that a study file or a configuration of stylo describes."""
    deliver(
        lambda: auctor.run(study),
        out=out,
        overwrite=overwrite,
        json=json,
        jobs=jobs,
        scheduler=scheduler,
    )
