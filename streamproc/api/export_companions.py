"""Subtitles and sidecars: one file of names for each video or photo."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from streamproc.api.export_jobs import Children, Job
from streamproc.errors import MediaError
from streamproc.exports import ExportReport
from streamproc.library.footage import Footage, problem_with
from streamproc.media.discovery import is_photo
from streamproc.outputs import companions
from streamproc.outputs.files import WriteError
from streamproc.types import Appearance, Problem


class Companions:
    """Makes one export for the files at `paths`, beside them or under `out`."""

    def __init__(
        self, indexed: Mapping[Path, Footage], paths: set[Path], found: list[Appearance], out: Path | None, update: bool
    ) -> None:
        self._indexed, self._out, self._update, self._report = indexed, out, update, ExportReport()
        self._named: dict[Path, list[Appearance]] = {path: [] for path in sorted(paths & indexed.keys(), key=str)}
        for appearance in found:
            if appearance.person and appearance.source in self._named:
                self._named[appearance.source].append(appearance)
        if cameras := {a.camera for a in found if a.camera is not None and a.person}:
            self._report.notes.append(f"Left out the cameras, which have no files: {', '.join(sorted(cameras))}.")
        # Of all that is indexed, so that a file's place does not depend on the filters.
        self._root = Path(os.path.commonpath({path.parent for path in indexed})) if out and indexed else None

    def subtitles(self) -> ExportReport:
        from streamproc.outputs.webvtt import subtitles

        stems = Counter((path.parent, path.stem.casefold()) for path in self._indexed if not is_photo(path))

        def name(video: Path) -> str:
            # Players offer `picnic.*.vtt` with `picnic.mp4`, and `picnic.vtt` stays free for the dialogue.
            return f"{video.stem if stems[video.parent, video.stem.casefold()] == 1 else video.name}.people.vtt"

        for video, target in self._targets(name, [path for path in self._named if not is_photo(path)]):
            self._place(target, subtitles(self._named[video]))
        return self._report

    def sidecars(self, processes: int | None) -> ExportReport:
        from streamproc.media.photo_tags import photo_tags
        from streamproc.outputs.xmp import sidecar

        targets = dict(self._targets(lambda path: f"{path.name}.xmp", list(self._named)))
        photos = list(filter(is_photo, targets))
        with Children(processes) as children:
            tags = dict(zip(photos, children.map(photo_tags, (Job((photo,)) for photo in photos)), strict=True))
        for path, target in targets.items():
            if isinstance(own := tags.get(path), MediaError):
                self._report.problems.append(Problem(path, str(own)))
            elif own and own.has_named_faces:
                self._report.kept.append(Problem(path, "it names its faces itself, which a sidecar would hide"))
            elif other := _short_sidecar(path):
                self._report.kept.append(Problem(other, f"it exists, and {target.name} would hide it"))
            else:
                self._place(target, sidecar(self._named[path], own))
        return self._report

    def _targets(self, name: Callable[[Path], str], paths: list[Path]) -> Iterator[tuple[Path, Path]]:
        """The unchanged files with someone named in them, each with the path of its companion."""
        for path in paths:
            folder = self._out / path.parent.relative_to(self._root) if self._out and self._root else path.parent
            target = folder / name(path)
            if not self._named[path]:
                with self._reporting(target):
                    if self._update and companions.withdraw(target):
                        self._report.removed.append(target)
            elif problem := problem_with(self._indexed, path):
                self._report.problems.append(problem)
            else:
                yield path, target

    def _place(self, target: Path, text: str) -> None:
        with self._reporting(target):
            if reason := companions.place(target, text, self._update):
                self._report.kept.append(Problem(target, reason))
            else:
                self._report.files.append(target)

    @contextmanager
    def _reporting(self, target: Path) -> Iterator[None]:
        """One folder that is read-only does not stop the others."""
        try:
            yield
        except (OSError, WriteError) as error:
            cause = f"it cannot be written ({error.strerror}); choose another folder with --out"
            self._report.problems.append(Problem(target, cause))


def _short_sidecar(path: Path) -> Path | None:
    """`IMG_1.xmp`, as Lightroom names it. Immich reads that only if there is no `IMG_1.jpg.xmp`."""
    return next(filter(os.path.lexists, (path.with_suffix(suffix) for suffix in (".xmp", ".XMP"))), None)
