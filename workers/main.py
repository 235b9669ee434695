"""The `streamproc-worker` command."""

import os
from pathlib import Path
from typing import Annotated

import typer

from streamproc.cli.options import Metrics, Models, Redis
from streamproc.cli.running import run_program, show_notices, stop_signals
from streamproc.errors import UsageError
from streamproc.media.discovery import absolute
from streamproc.pipeline.pool import ONE_THREAD

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "allow_extra_args": True},
)


@app.command()
def worker(
    context: typer.Context,
    redis: Redis = None,
    media: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="Also scan files, only under DIR. May be repeated.")
    ] = None,
    metrics: Metrics = None,
    models: Models = None,
    config: Annotated[
        str | None,
        typer.Option(metavar="FILE", envvar="STREAMPROC_CONFIG", help="For `redis`, `models`, hardware."),
    ] = None,
) -> None:
    """Run jobs from Redis, on one core: recognise the cameras' crops, and scan files for `index --redis`."""
    os.environ.update(ONE_THREAD)
    from streamproc.config import load_config
    from workers.service import work

    settings = load_config(config, "redis", "models", "decoder", "device", redis=redis, metrics=metrics)
    # An argument without its option is not repeated, since it may hold a password.
    if not settings.redis or context.args:
        raise UsageError("Write it as: streamproc-worker --redis redis://host:6379 [--media DIR]")
    folders = [absolute(folder) for folder in media or ()]
    if missing := next((folder for folder in folders if not folder.is_dir()), None):
        raise UsageError(f"{missing} is not a folder. Check --media, and that its disk is connected.")
    chosen = models or settings.models or os.environ.get("STREAMPROC_MODELS")
    show_notices()
    asked: list[bool] = []
    with stop_signals(lambda: asked.append(True)):
        work(settings, folders, absolute(chosen) if chosen else None, lambda: bool(asked))


def main() -> None:
    run_program(lambda: app(prog_name="streamproc-worker"))
