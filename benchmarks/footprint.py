"""Memory, the library's size, and how quickly the small commands answer."""

import statistics
import time
from collections.abc import Callable
from pathlib import Path

import av

from benchmarks.harness import STREAMPROC, measure, report, scratch
from benchmarks.scenes import composed
from streamproc import Library


def run(seed: int) -> None:
    scenes = composed(seed)
    peaks = []
    for times in (1, 10):
        with scratch() as work:
            video, library = _repeated(scenes / "videos" / "home.mp4", times, work / "video.mp4"), work / "library"
            options = "--people", scenes / "people", "--jobs", 2, "--data", library
            index = measure(*STREAMPROC, "index", video, *options, watch_memory=True)
            peaks.append(index.peak_bytes)
            title = f"{2 * times} min of 1080p"
            report(f"{title}: peak MB, all processes", index.peak_bytes / 1e6, most=1000)
            report(f"{title}: cores kept busy", index.cpu / index.wall)
            _report_library(title, Library(library), video, work / "out")
    report("peak memory, long video over short", peaks[1] / peaks[0], most=1.1)


def _report_library(title: str, library: Library, video: Path, out: Path) -> None:
    appearances = len(library.find())
    size = sum(path.stat().st_size for path in library.folder.rglob("*"))
    report(f"{title}: KB for each of {appearances} appearances", size / 1000 / appearances, most=100)
    for command in (["find"], ["find", "--json"], ["people"], ["--help"]):
        seconds = _median_seconds(lambda command=command: measure(*STREAMPROC, "--data", library.folder, *command))
        report(f"{title}: `{' '.join(command)}`, seconds", seconds, most=0.5)
    report(f"{title}: Library.find(), seconds", _median_seconds(library.find))
    name = max(library.people(), key=lambda person: person.appearances).name
    for command in (["index", video], ["keyframes", name, "--out", out], ["forget", name, "--yes"]):
        label = "index` again" if command[0] == "index" else f"{command[0]}`"
        report(f"{title}: `{label}, seconds", measure(*STREAMPROC, "--data", library.folder, *command).wall)


def _median_seconds(action: Callable[[], object]) -> float:
    def once() -> float:
        started = time.perf_counter()
        action()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(5))


def _repeated(source: Path, times: int, target: Path) -> Path:
    with av.open(str(target), "w") as output:
        stream = None
        for turn in range(times):
            with av.open(str(source)) as container:
                video = container.streams.video[0]
                stream = stream or output.add_stream_from_template(video)
                for packet in container.demux(video):
                    if packet.size:
                        packet.pts += turn * video.duration
                        packet.dts += turn * video.duration
                        packet.stream = stream
                        output.mux(packet)
    return target
