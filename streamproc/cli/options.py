"""The options that several commands share."""

import os
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from typer.core import TyperGroup

from streamproc.api.library import Library
from streamproc.choice import DetectorName, Features, Method, Similarity, Views

Data = Annotated[Path | None, typer.Option(metavar="DIR", help="The library's folder. [env: STREAMPROC_DATA]")]
Models = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A folder with the model files. [env: STREAMPROC_MODELS]")
]
Name = Annotated[str, typer.Argument(metavar="NAME", help="The person's name.")]
Paths = Annotated[list[str], typer.Argument(metavar="PATH...", help="Videos, photos or folders.")]
Jobs = Annotated[int | None, typer.Option(metavar="N", help="How many processes scan. [default: one for each core]")]
Redis = Annotated[str | None, typer.Option(metavar="URL", help="redis://host:6379. [env: STREAMPROC_REDIS_PASSWORD]")]
Metrics = Annotated[
    str | None, typer.Option(metavar="HOST:PORT", help="Where /metrics and /health are, or off. [default: on loopback]")
]
Source = Annotated[
    str | None, typer.Option(metavar="PATTERN", help="Only this file, folder or camera: path, name or glob.")
]
Since = Annotated[str | None, typer.Option(metavar="WHEN", help="From 2019-07-14, '2019-07-14 15:30' or yesterday.")]
Until = Annotated[str | None, typer.Option(metavar="WHEN", help="Up to this time, or the end of this day.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
MethodOption = Annotated[Method | None, typer.Option(help="How faces are compared. [default: the library's]")]
FeaturesOption = Annotated[Features | None, typer.Option(help="What is compared. [default: the library's]")]
SimilarityOption = Annotated[Similarity | None, typer.Option(help="The first-level similarity of rb.")]
ViewsOption = Annotated[Views | None, typer.Option(help="The views of ensemble.")]
DetectorOption = Annotated[DetectorName | None, typer.Option(help="What finds the faces. [default: yunet]")]


class Places(NamedTuple):
    """`--data` and `--models`, which may stand before the command or after it."""

    data: Path | None
    models: Path | None


def _remember_config(context: typer.Context, file: str | None) -> None:
    if file:
        context.meta["config"] = file


def add_config_option(program: TyperGroup) -> None:
    """Give `--config` to every command, with no parameter in each."""
    holder = typer.Typer(add_completion=False)
    help_text = "A YAML configuration. [env: STREAMPROC_CONFIG]"
    option = typer.Option(metavar="FILE", help=help_text, callback=_remember_config, expose_value=False)

    @holder.command()
    def _takes(config: Annotated[str | None, option] = None) -> None: ...

    parameters, commands = typer.main.get_command(holder).params, [program]
    for command in commands:
        command.params += parameters
        commands += getattr(command, "commands", {}).values()


def config_file(context: typer.Context) -> str | None:
    return context.meta.get("config") or os.environ.get("STREAMPROC_CONFIG") or None


def library_for(
    context: typer.Context,
    data: Path | None,
    models: Path | None,
    method: Method | None = None,
    features: Features | None = None,
    similarity: Similarity | None = None,
    views: Views | None = None,
    detector: DetectorName | None = None,
) -> Library:
    before: Places = context.obj
    context.obj = places = Places(data or before.data, models or before.models)
    decoder = device = None
    if file := config_file(context):
        from streamproc.config import load_config

        config = load_config(file, "data", "models", "decoder", "device")
        places = Places(places.data or config.data, places.models or config.models)
        decoder, device = config.decoder, config.device
    return Library(
        *places,
        method=method,
        features=features,
        similarity=similarity,
        views=views,
        detector=detector,
        decoder=decoder,
        device=device,
    )
