"""`recogniser` and `reference`."""

from pathlib import Path
from typing import Annotated

import typer

from streamproc.cli.options import (
    Data,
    DetectorOption,
    FeaturesOption,
    Jobs,
    MethodOption,
    Models,
    SimilarityOption,
    ViewsOption,
    library_for,
)
from streamproc.cli.terminal import say, say_problems
from streamproc.errors import UsageError
from streamproc.wording import counted

reference = typer.Typer(
    rich_markup_mode=None, no_args_is_help=True, help="Manage the reference set, which rb and ensemble need."
)


def recogniser(
    context: typer.Context,
    method: MethodOption = None,
    features: FeaturesOption = None,
    similarity: SimilarityOption = None,
    views: ViewsOption = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Show the library's recogniser, or switch to another.

    Switching names all footage anew, from the stored crops.
    """
    library = library_for(context, data, models, method, features, similarity, views)
    print(library.update_names())
    say(*library.shortfall())
    if (size := library.reference_size())[0]:
        say(f"The reference set holds {counted(size[1], 'crop')} of {size[0]:,} people.")


@reference.command()
def build(
    context: typer.Context,
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="DIR/<person>/, with photos or clips at any depth.")
    ] = None,
    from_library: Annotated[
        bool, typer.Option("--from-library", help="Take the unknown groups that resemble nobody enrolled.")
    ] = False,
    detector: DetectorOption = None,
    jobs: Jobs = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Build the reference set from other people's faces.

    It replaces the earlier set, and changes no name by itself.
    """
    if from_library == (folder is not None):
        raise UsageError("Give either a folder of other people's faces, or --from-library.")
    library = library_for(context, data, models, detector=detector)
    say(f"Reading the faces in {folder or 'the library'} ...")
    report = library.build_reference(folder, jobs=jobs) if folder else library.build_reference_from_library()
    say_problems("Skipped", report.skipped)
    say(*report.notes, f"The reference set holds {counted(report.crops, 'crop')} of {report.people:,} people.")


@reference.command()
def clear(context: typer.Context, data: Data = None, models: Models = None) -> None:
    """Erase the reference set."""
    library_for(context, data, models).clear_reference()
    say("The reference set is erased.")
