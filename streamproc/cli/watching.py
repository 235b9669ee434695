"""`watch` and `cameras`."""

import json
import sys
from collections.abc import Iterable
from datetime import datetime
from typing import Annotated

import typer

from streamproc.cli.options import (
    Data,
    DetectorOption,
    FeaturesOption,
    Jobs,
    Json,
    MethodOption,
    Metrics,
    Models,
    Redis,
    SimilarityOption,
    Since,
    Until,
    ViewsOption,
    config_file,
    library_for,
)
from streamproc.cli.running import stop_signals
from streamproc.cli.terminal import print_table, say
from streamproc.errors import UsageError
from streamproc.events import Event, Outage
from streamproc.notices import Trouble
from streamproc.outputs.listings import event_record
from streamproc.settings import live
from streamproc.timecode import timecode


def watch(
    context: typer.Context,
    cameras: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME=URL]...", help="rtsp://, rtsps://, http:// (MJPEG) or a file.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each event as a line of JSON.")] = False,
    redis: Redis = None,
    reader_only: Annotated[
        bool, typer.Option("--reader-only", help="Keep no library here: feed the one that records from Redis.")
    ] = False,
    metrics: Metrics = None,
    method: MethodOption = None,
    features: FeaturesOption = None,
    similarity: SimilarityOption = None,
    views: ViewsOption = None,
    detector: DetectorOption = None,
    jobs: Jobs = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Watch cameras: name people as they arrive, and record their appearances.

    \b
      streamproc watch door=rtsp://user:password@camera/stream
      streamproc watch --config cameras.yaml
    """
    library = library_for(context, data, models, method, features, similarity, views, detector)
    watching = library.watch(
        _by_name(cameras or []),
        config=config_file(context),
        redis=redis,
        reader_only=reader_only,
        metrics=metrics,
        jobs=jobs,
    )
    with stop_signals(watching.stop), watching:
        _print_lines(json.dumps(event_record(e), ensure_ascii=False) if as_json else _line(e) for e in watching)


def cameras(
    context: typer.Context,
    since: Since = None,
    until: Until = None,
    as_json: Json = False,
    data: Data = None,
    models: Models = None,
) -> None:
    """List the cameras, and their outages."""
    library = library_for(context, data, models)
    states, outages = library.cameras(), library.outages(since=since, until=until)
    if as_json:
        theirs = {
            state.name: [outage._asdict() for outage in outages if outage.camera == state.name] for state in states
        }
        records = [
            {"name": s.name, "state": s.state, "problem": s.problem, "heard": s.heard, "outages": theirs[s.name]}
            for s in states
        ]
        json.dump(records, sys.stdout, ensure_ascii=False)
        print()
    elif states:
        rows = [
            (s.name, s.state, _clock(s.heard), f"{s.frame_rate:.0f}" if s.state == "online" else "") for s in states
        ]
        print_table(("Camera", "State", "Last heard", "Frames/s"), rows, right=["Frames/s"])
        print(*map(_outage_line, outages), sep="\n", end="\n" if outages else "")
    else:
        say("No camera has fed this library. Start one with `streamproc watch NAME=URL`.")


def say_outages(outages: list[Outage]) -> None:
    say(*map(_outage_line, outages[-live.OUTAGES_SHOWN :]))
    if earlier := outages[: -live.OUTAGES_SHOWN]:
        say(f"There were {len(earlier):,} earlier outage(s); `streamproc cameras` lists them.")


def _outage_line(outage: Outage) -> str:
    span = f"from {_clock(outage.start)} to {_clock(outage.end)}" if outage.end else f"since {_clock(outage.start)}"
    return f"Outage {span}: camera {outage.camera} {outage.cause}."


def _by_name(arguments: Iterable[str]) -> dict[str, str]:
    """No message repeats an argument, which may hold a password."""
    named: dict[str, str] = {}
    for number, argument in enumerate(arguments, 1):
        name, equals, url = argument.partition("=")
        if not equals or ":" in name or "@" in name:
            raise UsageError(f"Camera {number} needs a name. Write it as door=rtsp://user:password@host/path.")
        if name in named:
            raise UsageError(f"Two cameras are named {name!r}. Give each a name of its own.")
        named[name] = url
    return named


def _print_lines(lines: Iterable[str]) -> None:
    """A full disk under the output must not end the watch. A closed pipe does."""
    trouble = Trouble("Events can be printed again.")
    for line in lines:
        try:
            print(line, flush=True)
            trouble.set(None)
        except BrokenPipeError:
            raise
        except OSError as error:
            trouble.set(f"Events cannot be printed: {error.strerror}. Watching goes on.")


def _line(event: Event) -> str:
    who = event.person or ("the stranger" if event.status == "stranger" else "someone")
    text = {
        "started": "someone has arrived",
        "named": f"it is {event.person} ({event.score or 0:.2f})",
        "stranger": "it is a stranger",
        "ended": f"{who} has left, after {timecode((event.end or 0) - (event.start or 0))}",
        "online": "online",
        "offline": "offline",
    }[event.kind]
    link = f"  {event.link}" if event.link and event.kind in ("named", "stranger") else ""
    return f"{_clock(event.time)}  {event.camera}: {text}{link}"


def _clock(at: float) -> str:
    return f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M:%S}"
