"""The `streamproc` program and its commands."""

import os
from collections.abc import Callable
from typing import Annotated, cast

import typer
from typer.core import TyperGroup

import streamproc
from streamproc.cli import evaluate, exporting, forgetting, indexing, people, recognisers, searching, serving, watching
from streamproc.cli.options import Data, Models, Places, add_config_option
from streamproc.cli.running import run_program, show_notices

_KEEP_MEMORY = "glibc.malloc.hugetlb=1:glibc.malloc.mmap_threshold=0x2000000:glibc.malloc.trim_threshold=0x4000000"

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
    watching.watch,
    watching.cameras,
    serving.serve,
    forgetting.forget,
    forgetting.backup,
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
    """Find when a person appears in your videos and photos, or on your cameras.

    \b
      streamproc index ~/Videos --people ~/people
      streamproc find Ada
      streamproc keyframes Ada --out ada/
      streamproc watch door=rtsp://user:password@camera/stream
      streamproc serve
    """
    context.obj = Places(data, models)


def main() -> None:
    # After each product, OpenBLAS's threads spin for 2 to this power cycles. The default can double our CPU time.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    # For the processes that scan. Handing memory back after each picture, in small pages, costs them 3%.
    os.environ.setdefault("GLIBC_TUNABLES", _KEEP_MEMORY)
    add_config_option(program := cast(TyperGroup, typer.main.get_command(app)))
    show_notices()
    run_program(lambda: program(prog_name="streamproc"))
