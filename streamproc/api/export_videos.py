"""A person's highlight video, and their appearances as separate clips."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate, count, pairwise
from pathlib import Path

from streamproc.api.export_jobs import Children, Job
from streamproc.errors import MediaError
from streamproc.exports import ExportReport, Moment
from streamproc.library.footage import Footage, problem_with
from streamproc.media.canvas import Canvas, thinned
from streamproc.media.discovery import is_photo
from streamproc.media.movie import Written, join, write_clip, write_piece
from streamproc.media.pictures import Cut
from streamproc.media.probe import Probe, probe
from streamproc.outputs.files import dated_stem, drafts_in, file_stem, publish
from streamproc.outputs.moments import Span, choose, padded
from streamproc.settings import export as settings
from streamproc.timecode import timecode
from streamproc.types import Appearance, Problem

_Plan = tuple[Cut, Canvas]


class Videos:
    """Makes one export of one person's appearances."""

    def __init__(
        self,
        found: list[Appearance],
        indexed: Mapping[Path, Footage],
        processes: int | None,
        on_progress: Callable[[int, int], None] | None,
    ) -> None:
        self._found, self._indexed, self._children = found, indexed, Children(processes)
        self._name = (found[0].person if found else None) or ""
        self._on_progress = on_progress or (lambda done, total: None)
        self._probes: dict[Path, Probe] = {}
        self._report = ExportReport()

    def highlights(
        self, folder: Path, file: Path | None, length: float, size: tuple[int, int] | None, stills: bool
    ) -> ExportReport:
        found = self._usable(stills)
        spans = self._padded((a for a in found if not _is_still(a)), 0, settings.SHORTEST_MOMENT_S)
        spans += [Span.of_still(appearance) for appearance in found if _is_still(appearance)]
        if not spans:
            return self._report
        pieces: dict[int, Path] = {}
        # In this order, the children have stopped writing before their folder is removed.
        with drafts_in(folder) as drafts, self._children:
            # Others take the place of a file that cannot be opened.
            while broken := self._probe(moments := choose(spans, length)):
                spans = [span for span in spans if span.path not in broken]
            if moments:
                canvas = self._common_canvas(moments, size)
                self._encode(write_piece, moments, self._end_to_end(moments, canvas), drafts, pieces.__setitem__)
            if pieces:
                join([piece for _, piece in sorted(pieces.items())], canvas, self._name, draft := drafts / "whole")
                file = file or Path(f"highlights_{file_stem(self._name)}.mp4")
                self._report.files.append(publish(draft, folder, file.stem, file.suffix))
        if pieces and sum(span.seconds for span in spans) < length:
            self._report.notes.append(f"There is less footage than the {timecode(length)} asked for: all of it is in.")
        return self._report

    def clips(self, out: Path, padding: float) -> ExportReport:
        spans = self._padded(self._usable(stills=False), padding, 0)
        if not spans:
            return self._report
        files: dict[int, Path] = {}

        def keep(number: int, draft: Path) -> None:
            stem = dated_stem(spans[number].dated.date(), spans[number].path, spans[number].start)
            files[number] = publish(draft, out, f"{stem}_{file_stem(self._name)}", ".mp4")

        with drafts_in(out) as drafts, self._children:
            broken = self._probe(spans)
            spans = [span for span in spans if span.path not in broken]
            self._encode(write_clip, spans, list(map(self._on_its_own, spans)), drafts, keep)
        self._report.files += [path for _, path in sorted(files.items())]
        return self._report

    def _usable(self, stills: bool) -> list[Appearance]:
        """Those in unchanged files, and only one among copies."""
        found = [a for a in self._found if stills or not _is_still(a)]
        left_out = {a.id: a.camera is not None for a in self._found if not stills and _is_still(a)}
        for from_camera, number in sorted(Counter(left_out.values()).items()):
            where = "on cameras, of which no video is kept" if from_camera else "in photos"
            self._report.notes.append(f"Left out the appearances {where}: {number:,}.")
        causes = {path: problem_with(self._indexed, path) for path in {a.source for a in found if a.camera is None}}
        usable = {a.id: a for a in reversed(found) if not causes.get(a.source)}
        lost = dict.fromkeys(a.source for a in found if a.id not in usable)
        self._report.problems += filter(None, map(causes.get, lost))
        return list(usable.values())

    def _padded(self, found: Iterable[Appearance], padding: float, least: float) -> list[Span]:
        return padded(found, {path: footage.duration for path, footage in self._indexed.items()}, padding, least)

    def _probe(self, spans: list[Span]) -> set[Path]:
        """Learn about their videos. Gives those that cannot be opened."""
        paths = sorted({span.path for span in spans if not is_photo(span.path)} - self._probes.keys())
        jobs = (Job((path,), size=self._indexed[path].size) for path in paths)
        for path, result in zip(paths, self._children.map(probe, jobs), strict=True):
            if isinstance(result, MediaError):
                self._report.problems.append(Problem(path, str(result)))
            else:
                self._probes[path] = result
        return set(paths) - self._probes.keys()

    def _common_canvas(self, moments: list[Span], size: tuple[int, int] | None) -> Canvas:
        rates = [self._probes[span.path].rate for span in moments if span.path in self._probes]
        filmed = [span for span in moments if span.path in self._probes] or moments
        return Canvas.common([span.best.key_frame.frame_size for span in filmed], rates, size)

    def _end_to_end(self, moments: list[Span], canvas: Canvas) -> list[_Plan]:
        # Rounding the edges, and not each length, keeps the sum.
        edges = [round(edge * canvas.rate) for edge in accumulate((span.seconds for span in moments), initial=0.0)]
        return [self._plan(span, b - a, canvas) for span, (a, b) in zip(moments, pairwise(edges), strict=True)]

    def _on_its_own(self, span: Span) -> _Plan:
        size, rate, *_ = self._probes[span.path]
        longest = settings.SIDE_PX[1]
        canvas = Canvas.within(size, (longest, longest), thinned(rate, settings.MOST_FRAME_RATE))
        return self._plan(span, round(span.seconds * canvas.rate), canvas)

    def _plan(self, span: Span, frames: int, canvas: Canvas) -> _Plan:
        seekable = is_photo(span.path) or self._probes[span.path].seekable
        return Cut(span.path, span.start, max(1, frames), seekable, span.recorded), canvas

    def _encode(
        self,
        write: Callable[[Cut, Canvas, dict[str, str], Path], Written],
        spans: list[Span],
        plans: list[_Plan],
        drafts: Path,
        keep: Callable[[int, Path], object],
    ) -> None:
        """Write each span's cut into `drafts`, and call `keep` with the number and file of each that succeeds."""
        paths, finished = [drafts / f"{number}.partial" for number in range(len(plans))], count(1)

        def on_each(number: int, result: Written | MediaError) -> None:
            if isinstance(result, Written):
                keep(number, paths[number])
            self._on_progress(next(finished), len(plans))

        jobs = (
            Job((cut, canvas, settings.KEPT_QUALITY, path), cut.decoded_seconds(canvas))
            for (cut, canvas), path in zip(plans, paths, strict=True)
        )
        self._on_progress(0, len(plans))
        results = self._children.map(write, jobs, on_each)
        for span, (_, canvas), result in zip(spans, plans, results, strict=True):
            if isinstance(result, Written):
                end = span.start + float(result.frames / canvas.rate)
                self._report.moments.append(Moment(span.best.source, span.start, end, span.recorded))
            cause = result.problem if isinstance(result, Written) else str(result)
            if cause and (problem := Problem(span.path, cause)) not in self._report.problems:
                self._report.problems.append(problem)


def _is_still(appearance: Appearance) -> bool:
    return appearance.camera is not None or is_photo(appearance.source)
