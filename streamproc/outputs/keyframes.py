"""Writing a person's key frames, read from their sources at full resolution."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from streamproc import settings
from streamproc.errors import MediaError, unreadable
from streamproc.geometry import Box
from streamproc.library import appearances, crops
from streamproc.library.database import Database
from streamproc.media.discovery import is_photo
from streamproc.media.frame import Frame
from streamproc.media.identity import fingerprint
from streamproc.media.jpeg import from_jpeg, to_jpeg
from streamproc.media.packets import SAME_TIME_S
from streamproc.media.photo import read_photo
from streamproc.media.stretches import Stretch, is_seekable
from streamproc.media.video import VideoReader
from streamproc.outputs.contact_sheet import Tile, contact_sheet
from streamproc.outputs.files import dated_stem, file_stem, write_new
from streamproc.timecode import timecode
from streamproc.types import Appearance, KeyFrameMode, KeyFrameReport, Problem
from streamproc.vision.crop import Crop


class _Pick(NamedTuple):
    """A moment to write, or with `whole`, all of its appearance."""

    appearance: Appearance
    fingerprint: str
    time: float
    box: Box
    stored: Path | Crop
    """What stands in when the source cannot be read."""
    view: int | None = None
    whole: bool = False


@dataclass
class _Written:
    frames: list[Path] = field(default_factory=list)
    tile: Tile | None = None
    problem: Problem | None = None


def write_key_frames(db: Database, found: list[Appearance], mode: KeyFrameMode, out: Path) -> KeyFrameReport:
    found = list(appearances.one_of_each(found).values())
    picks = _best_of_each_view(db, found) if mode == "per-view" else [p for a in found for p in _picks(db, a, mode)]
    report = KeyFrameReport()
    tiles: list[Tile] = []

    def write_sheet() -> None:
        if tiles:
            report.contact_sheets.append(write_new(out, "contact-sheet", ".jpg", to_jpeg(contact_sheet(tiles), 90)))
        tiles.clear()

    # Decoding and encoding release the interpreter's lock.
    with ThreadPoolExecutor(min(os.cpu_count() or 1, settings.KEY_FRAME_THREADS)) as threads:
        for written in threads.map(partial(_write, out), picks):
            report.frames += written.frames
            tiles += [written.tile] if written.tile else []
            if written.problem and written.problem not in report.problems:
                report.problems.append(written.problem)
            if len(tiles) == settings.TILES_PER_SHEET:
                write_sheet()
    write_sheet()
    return report


def _picks(db: Database, appearance: Appearance, mode: KeyFrameMode) -> list[_Pick]:
    """A camera's appearance has no other frames than its best, so its crops stand for them."""
    key, content = appearance.key_frame, appearances.fingerprint_of(db, appearance)
    best = _Pick(appearance, content, key.time, key.box, key.path, whole=mode == "all")
    views = _best_of_each_view(db, [appearance]) if appearance.camera and mode == "all" else []
    return [best, *views]


def _best_of_each_view(db: Database, found: list[Appearance]) -> list[_Pick]:
    best: dict[int, tuple[Crop, Appearance]] = {}
    for appearance in found:
        for crop in (c for track in appearances.track_ids_of(db, appearance) for c in crops.of_track(db, track)):
            if crop.view not in best or crop.quality > best[crop.view][0].quality:
                best[crop.view] = crop, appearance
    return [
        _Pick(appearance, appearances.fingerprint_of(db, appearance), crop.time, crop.face.box, crop, view)
        for view, (crop, appearance) in sorted(best.items())
    ]


def _write(out: Path, pick: _Pick) -> _Written:
    written = _Written()
    try:
        if pick.appearance.camera:
            _write_stored(out, pick, written, "")
            return written
        for frame in _frames(pick):
            jpeg = to_jpeg(frame.image(), settings.WRITTEN_JPEG_QUALITY)
            written.frames.append(write_new(out, _stem(pick, frame.time), ".jpg", jpeg))
            if not written.tile and frame.time >= pick.time - SAME_TIME_S:
                written.tile = Tile.of(frame, pick.box, _caption(pick))
        if not written.frames:
            raise MediaError("the frame can no longer be decoded")
    except (MediaError, OSError) as error:
        cause = unreadable(error) if isinstance(error, OSError) else error
        if isinstance(pick.stored, Crop) or (pick.stored.exists() and pick.stored.stat().st_size):
            cause = f"{cause}; the library's small pictures stand in"
            _write_stored(out, pick, written, "_small")
        written.problem = Problem(pick.appearance.source, str(cause))
    return written


def _frames(pick: _Pick) -> Iterator[Frame]:
    source = pick.appearance.source
    if fingerprint(source) != pick.fingerprint:
        raise MediaError("it has changed; index it again")
    if is_photo(source):
        yield read_photo(source)[0]
        return
    start, end = (pick.appearance.start, pick.appearance.end) if pick.whole else (pick.time, pick.time)
    for frame in VideoReader(source, Stretch(start, end), is_seekable(source)):
        if frame.time < end - SAME_TIME_S or frame.time <= pick.time + SAME_TIME_S:
            yield frame


def _write_stored(out: Path, pick: _Pick, written: _Written, suffix: str) -> None:
    if isinstance(pick.stored, Crop):
        jpeg, (image, face) = pick.stored.jpeg, pick.stored.picture()
        box = face.box
    else:
        jpeg = pick.stored.read_bytes()
        image = from_jpeg(jpeg)
        box = Box(*(length * image.shape[1] / pick.appearance.key_frame.frame_size[0] for length in pick.box))
    written.frames.append(write_new(out, f"{_stem(pick, pick.time)}{suffix}", ".jpg", jpeg))
    written.tile = Tile.of(Frame.of(image), box, _caption(pick))


def _stem(pick: _Pick, time: float) -> str:
    """Such as `2019-07-14_picnic_0h01m02.500s`, which sorts by date."""
    appearance = pick.appearance
    view = "" if pick.view is None else f"yaw{pick.view:+03}_"
    if appearance.camera:
        return f"{view}{datetime.fromtimestamp(time):%Y-%m-%d_%Hh%Mm%Ss}_{file_stem(appearance.camera)}"
    day = (appearance.recorded - timedelta(seconds=appearance.start)).date()
    return view + dated_stem(day, appearance.source, None if is_photo(appearance.source) else time)


def _caption(pick: _Pick) -> tuple[str, str]:
    appearance = pick.appearance
    if appearance.camera:
        moment = f"{datetime.fromtimestamp(pick.time):%H:%M:%S}"
    else:
        moment = "photo" if is_photo(appearance.source) else timecode(pick.time)
    view = "" if pick.view is None else f"  yaw {pick.view:+}"
    return file_stem(appearance.source.name), f"{appearance.recorded:%Y-%m-%d}  {moment}{view}"
