"""`export` and `backup`."""

from collections.abc import Callable

import typer

export = typer.Typer(rich_markup_mode=None, no_args_is_help=True)
COMMANDS: list[Callable[..., None]] = []
