"""The other faces in a track's stored pictures. The detector finds those that have no track, or no longer."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from streamproc import settings
from streamproc.errors import LibraryError, StreamprocError
from streamproc.geometry import Box
from streamproc.media.frame import Frame
from streamproc.media.jpeg import from_jpeg
from streamproc.pipeline.jobs import networks
from streamproc.pipeline.pool import Pool
from streamproc.pipeline.tools import Tools
from streamproc.settings.forgetting import SEARCH_BATCH
from streamproc.vision.crop import Crop, crop_area
from streamproc.vision.track import Track

OnFaces = Callable[[int, Track, list[Crop]], None]


def search(pool: Pool, ids: Sequence[int], load: Callable[[int], Track | None], on_faces: OnFaces) -> None:
    """`load` gives None for a track that has gone meanwhile. The faces are described, in the frame's coordinates."""

    def failed(cause: str) -> None:
        raise StreamprocError(f"The stored pictures could not be searched for faces: {cause}.")

    def submit(batch: dict[int, Track]) -> None:
        def done(found: list[list[Crop]]) -> None:
            for (key, track), faces in zip(batch.items(), found, strict=True):
                on_faces(key, track, faces)

        pool.submit(_in_tracks, (list(batch.values()),), settings.JOB_TIMEOUT_S, done, failed)

    for first in range(0, len(ids), SEARCH_BATCH):
        pool.wait_for_room()
        submit({key: track for key in ids[first : first + SEARCH_BATCH] if (track := load(key))})
    pool.wait_for_all()


def _in_tracks(tools: Tools, tracks: list[Track]) -> list[list[Crop]]:
    return [_in_track(tools, track) for track in tracks]


def _in_track(tools: Tools, track: Track) -> list[Crop]:
    faces = [face for crop in track.crops for face in _in_picture(tools, crop.jpeg, crop_area(crop.face.box), crop)]
    with suppress(LibraryError):  # The user may have deleted the key frame.
        faces += _in_picture(tools, track.picture.jpeg, Box(0, 0, *track.picture.frame_size), track.best)
    return faces


def _in_picture(tools: Tools, jpeg: bytes, area: Box, own: Crop) -> list[Crop]:
    """The picture shows `area` of the frame from which `own` was cut."""
    finder, sface = networks(tools)
    picture = Frame.of(from_jpeg(jpeg), own.time)
    others = []
    for face in finder.everywhere(picture, settings.CLOSE_SCAN_PX):
        placed = face.placed(area, picture.width, picture.height)
        if placed.box.iou(own.face.box) <= settings.SAME_FACE_IOU:
            crop = Crop.cut(picture, finder.closely(picture, face))
            others.append(replace(crop, face=placed, jpeg=b"", descriptor=sface(crop)))
    return others
