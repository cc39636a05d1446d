"""The command line. Commands import their analysis when they run, so that --help is instant."""

import copy
import gc
import io
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from auctor.cli.console import show_notes, tell
from auctor.errors import InputError
from auctor.version import __version__

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for module in pkgutil.iter_modules(__path__):
    for command in getattr(import_module(f"{__name__}.{module.name}"), "COMMANDS", ()):
        app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"auctor {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version)
    ] = False,
) -> None:
    """Authorship analysis that says how far its answers can be trusted. Try: auctor demo"""


def _only(names: list[str]) -> typer.Typer:
    """The app with just the named command, since building all their flags takes a while."""
    narrowed = copy.copy(app)
    named = [
        one for one in app.registered_commands if getattr(one.callback, "__name__", "") in names
    ]
    narrowed.registered_commands = named or app.registered_commands
    return narrowed


def main() -> None:
    """Run the command line. Bad input exits with 2 and one message."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    show_notes()
    # Imports make many objects and no garbage; looking for some would slow start and exit.
    gc.set_threshold(200_000)
    try:
        _only(sys.argv[1:2])(prog_name="auctor")
    except InputError as error:
        tell(f"Error: {error}")
        sys.exit(2)
    finally:
        gc.freeze()
