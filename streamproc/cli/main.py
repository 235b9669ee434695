"""The `streamproc` program: its commands, and how errors become messages and exit statuses."""

import io
import os
import sys
from collections.abc import Callable
from typing import Annotated, cast

import typer
from typer.core import TyperGroup

import streamproc
from streamproc.cli import evaluate, exporting, forgetting, indexing, people, recognisers, searching, serving
from streamproc.cli.options import Data, Models, Places, add_config_option
from streamproc.cli.terminal import say
from streamproc.errors import StreamprocError, UsageError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    # Rich's help and tracebacks would double the time to start.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_COMMANDS: tuple[Callable[..., None], ...] = (
    indexing.index,
    indexing.enroll,
    searching.find,
    searching.keyframes,
    *serving.COMMANDS,
    *forgetting.COMMANDS,
    *exporting.COMMANDS,
    recognisers.recogniser,
)
for command in _COMMANDS:
    app.command()(command)
app.add_typer(people.app, name="people")
app.add_typer(exporting.export, name="export")
app.add_typer(recognisers.reference, name="reference")
app.add_typer(evaluate.app, name="evaluate")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"streamproc {streamproc.__version__}")
        raise typer.Exit


@app.callback()
def _start(
    context: typer.Context,
    data: Data = None,
    models: Models = None,
    _version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Find when a person appears in your videos and photos.

    \b
      streamproc index ~/Videos --people ~/people
      streamproc find Ada
      streamproc keyframes Ada --out ada/
    """
    context.obj = Places(data, models)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file name that is not UTF-8 comes out as an escape, which JSON reads back.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            add_config_option(program := cast(TyperGroup, typer.main.get_command(app)))
            program(prog_name="streamproc")
        finally:
            sys.stdout.flush()
    except StreamprocError as error:
        say(*str(error).split("\n"))
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            say(f"{error.filename or 'The output'} cannot be used: {error.strerror}.")
        # Python would try to flush again as it exits.
        os._exit(1)
