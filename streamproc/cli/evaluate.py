"""`evaluate identify`, `verify`, `pose` and `compare`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from streamproc.api.library import Library
from streamproc.choice import Features, Method
from streamproc.cli.options import (
    Data,
    DetectorOption,
    FeaturesOption,
    Jobs,
    Json,
    MethodOption,
    Models,
    SimilarityOption,
    ViewsOption,
    library_for,
)
from streamproc.cli.progress import progress_display
from streamproc.cli.terminal import say, say_problems, short_path
from streamproc.errors import UsageError

if TYPE_CHECKING:
    from streamproc.api.evaluation import Evaluation
    from streamproc.evaluation.reports import AnyReport

app = typer.Typer(no_args_is_help=True, help="Measure and compare recognisers. The library is never changed.")

Plots = Annotated[Path | None, typer.Option(metavar="DIR", help="Write plots there. Nothing is overwritten.")]
Reference = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Other people, as DIR/<person>/*. [default: the library's set]")
]
Truth = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A CSV file of path,yaw. [default: Pointing'04's file names]")
]


@app.command()
def identify(
    context: typer.Context,
    gallery: Annotated[Path, typer.Option(metavar="DIR", help="The people to enrol, as DIR/<person>/*.")],
    probes: Annotated[Path, typer.Option(metavar="DIR", help="The files to identify, as DIR/<person>/*.")],
    truth: Truth = None,
    json: Json = False,
    plots: Plots = None,
    method: MethodOption = None,
    features: FeaturesOption = None,
    similarity: SimilarityOption = None,
    views: ViewsOption = None,
    reference: Reference = None,
    detector: DetectorOption = None,
    jobs: Jobs = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Rank-1, CMC and open-set rates, by yaw.

    Probe people who are not in the gallery are strangers. A probe with no face found is a miss.
    """
    library = library_for(context, data, models, method, features, similarity, views, detector)
    with _evaluation(library, reference, jobs, plots) as evaluation:
        report = evaluation.identify(gallery, probes, truth=truth)
    _present(report, json, plots)


@app.command()
def verify(
    context: typer.Context,
    pairs: Annotated[Path, typer.Option(metavar="FILE", help="LFW's pairs.txt, or CSV: [fold,]first,second,same.")],
    images: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the list's paths start. [default: the list's folder]")
    ] = None,
    json: Json = False,
    plots: Plots = None,
    method: MethodOption = None,
    features: FeaturesOption = None,
    similarity: SimilarityOption = None,
    reference: Reference = None,
    detector: DetectorOption = None,
    jobs: Jobs = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Accuracy and ROC on a list of pairs, by yaw."""
    library = library_for(context, data, models, method, features, similarity, detector=detector)
    with _evaluation(library, reference, jobs, plots) as evaluation:
        report = evaluation.verify(pairs, images=images)
    _present(report, json, plots)


@app.command()
def pose(
    context: typer.Context,
    images: Annotated[Path, typer.Argument(metavar="DIR", help="The photos, subfolders included.")],
    truth: Truth = None,
    json: Json = False,
    plots: Plots = None,
    detector: DetectorOption = None,
    jobs: Jobs = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """The error of the estimated yaw, where the true one is known."""
    with _evaluation(library_for(context, data, models, detector=detector), None, jobs, plots) as evaluation:
        report = evaluation.pose(images, truth=truth)
    _present(report, json, plots)


@app.command()
def compare(
    context: typer.Context,
    people: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="DIR/<person>/*. Default: the enrolled people.")
    ] = None,
    json: Json = False,
    plots: Plots = None,
    method: Annotated[Method | None, typer.Option(help="Try only this method, beside the library's.")] = None,
    features: Annotated[Features | None, typer.Option(help="Try only these features, beside the library's.")] = None,
    views: ViewsOption = None,
    reference: Reference = None,
    detector: DetectorOption = None,
    jobs: Jobs = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Say which recogniser serves your own people best.

    Each file is tested with its person enrolled from other files, and again as a stranger's.
    """
    library = library_for(context, data, models, views=views, detector=detector)
    with _evaluation(library, reference, jobs, plots) as evaluation:
        report = evaluation.compare(
            people, method=method, features=features, on_recogniser=lambda choice: say(f"Trying {choice}")
        )
    _present(report, json, plots)


@contextmanager
def _evaluation(
    library: Library, reference: Path | None, jobs: int | None, plots: Path | None
) -> Iterator["Evaluation"]:
    from streamproc.api.evaluation import Evaluation

    if plots and plots.is_file():
        raise UsageError(f"{plots} is a file. Name a folder for --plots.")
    with progress_display() as show:
        yield Evaluation(library, reference=reference, jobs=jobs, on_progress=show)


def _present(report: "AnyReport", json: bool, plots: Path | None) -> None:
    from streamproc.api.evaluation import Evaluation
    from streamproc.cli.evaluation_output import print_json, print_tables

    say_problems("Problem with", report.problems)
    say(*report.notes)
    (print_json if json else print_tables)(report)
    if plots:
        say(f"Wrote {', '.join(map(short_path, Evaluation.write_plots(report, plots)))}.")
    if report.problems:
        raise typer.Exit(1)
