"""The faces in single photos, for a user who is waiting."""

import threading
from dataclasses import dataclass, field
from pathlib import Path

from streamproc import settings
from streamproc.errors import MediaError, UsageError
from streamproc.geometry import Box
from streamproc.media.discovery import MediaFile, is_photo
from streamproc.media.identity import fingerprint
from streamproc.pipeline import jobs
from streamproc.pipeline.pool import Pool
from streamproc.pipeline.reading import read_tracks
from streamproc.pipeline.tools import Tools
from streamproc.vision.redaction import Erasure, redacted
from streamproc.vision.track import Picture, Track


@dataclass(frozen=True, eq=False)
class Photo:
    """A photo with at least one face. Its faces are numbered from the left, from 1."""

    path: Path
    fingerprint: str
    tracks: list[Track] = field(repr=False)

    @property
    def boxes(self) -> list[Box]:
        return [track.best.face.box.rounded() for track in self.tracks]

    @property
    def picture(self) -> Picture:
        """Upright and reduced."""
        return self.tracks[0].picture

    def alone(self, face: int | None) -> Track:
        """That face, or the only one, with the others painted out of its crop."""
        count = len(self.tracks)
        if face is None and count > 1:
            raise UsageError(f"The photo shows {count} faces. Choose one by its number, from 1 at the left.")
        if face is not None and not 1 <= face <= count:
            raise UsageError(f"The photo has no face {face}. Its faces are numbered from 1 to {count}.")
        chosen = self.tracks[(face or 1) - 1]
        return redacted(chosen, [Erasure(t.start, t.end, t.path) for t in self.tracks if t is not chosen])


class PhotoReader:
    """Keeps the networks loaded in a child process. Threads may share it, and take turns."""

    def __init__(self, pool: Pool) -> None:
        self._pool, self._turn = pool, threading.Lock()

    def warm_up(self) -> None:
        """Load the networks now, rather than with the first photo. If that fails, the first photo says why."""
        with self._turn:
            self._pool.submit(_load_networks, (), settings.JOB_TIMEOUT_S, lambda _: None, lambda _: None)
            self._pool.wait_for_all()

    def read(self, path: Path | str) -> Photo:
        """Raises `MediaError` if it is no photo, or shows no face."""
        path, tracks = Path(path).expanduser().absolute(), list[Track]()
        if not is_photo(path):
            raise MediaError("its suffix is not that of a photo; use a JPEG, PNG or HEIC file")
        with self._turn:
            problems = read_tracks(self._pool, [MediaFile(path, 0, 0)], lambda _, found: tracks.extend(found))
        if problems:
            raise MediaError(problems[0].cause)
        if not tracks:
            raise MediaError("no face was found in it; use one in which the face is larger and sharper")
        return Photo(path, fingerprint(path), sorted(tracks, key=lambda track: track.best.face.box))


def _load_networks(tools: Tools) -> None:
    jobs.networks(tools)
