"""The work that runs in child processes or on workers. Jobs take and give plain data, and never open the library."""

from collections.abc import Sequence, Set
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from streamproc.choice import Features
from streamproc.media import heartbeat
from streamproc.media.discovery import is_photo
from streamproc.media.identity import checksum
from streamproc.media.photo import photo_date, read_photo
from streamproc.media.stretches import Layout, Stretch, video_layout
from streamproc.media.video import VideoReader
from streamproc.pipeline.heap import trim_heap
from streamproc.pipeline.tools import Tools
from streamproc.recognition.decision import Decision, decide_without_people
from streamproc.recognition.features import evidence
from streamproc.recognition.gallery import Gallery
from streamproc.recognition.recogniser import Recogniser
from streamproc.vision.crop import Crop
from streamproc.vision.scout import UPRIGHT_ONLY
from streamproc.vision.search import FaceSearch
from streamproc.vision.still import crops_in
from streamproc.vision.track import Picture, Track
from streamproc.vision.tracker import Tracker

if TYPE_CHECKING:
    from streamproc.recognition.features.sface import SFace


class Judge(NamedTuple):
    """A gallery, ready for use."""

    features: Features
    recogniser: Recogniser | None

    @classmethod
    def of(cls, gallery: Gallery) -> "Judge":
        return cls(gallery.choice.features, gallery.recogniser())


class Survey(NamedTuple):
    layout: Layout
    checksum: str


class Scan(NamedTuple):
    tracks: list[Track]
    seconds: float
    """The length of the video that was decoded."""
    problem: str | None


@heartbeat.watched()
def survey(_tools: Tools, path: Path) -> Survey:
    """Learn what a file is and how it divides, without decoding it."""
    layout = Layout(0.0, photo_date(path)) if is_photo(path) else video_layout(path)
    return Survey(layout, checksum(path))


@heartbeat.watched()
def scan(tools: Tools, path: Path, stretch: Stretch) -> Scan:
    """Find, follow and describe the faces in one stretch of a file."""
    if stretch.start:
        trim_heap()  # It costs too much for each photo or short clip.
    return _scan_photo(tools, path) if is_photo(path) else _scan_video(tools, path, stretch, UPRIGHT_ONLY)


def _scan_photo(tools: Tools, path: Path) -> Scan:
    (search, sface), (photo, problem) = networks(tools), read_photo(path)
    if not (crops := [replace(crop, descriptor=sface(crop, thorough=True)) for crop in crops_in(photo, search)]):
        return Scan([], 0.0, problem)
    picture = Picture.of(photo)
    return Scan([Track.of_still(crop, picture) for crop in crops], 0.0, problem)


def _scan_video(tools: Tools, path: Path, stretch: Stretch, tilts: Set[int]) -> Scan:
    tracker, tracks = Tracker(*networks(tools), tilts=tilts), []
    reader = VideoReader(path, stretch, quick=True, is_empty=tracker.sees_nobody, hardware=tools.decoder)
    for frame in reader:
        tracks += [change.track for change in tracker.update(frame) if change.ended]
        if tracker.scout.tilts != tilts:
            # The footage may be sideways, and faces missed so far.
            return _scan_video(tools, path, stretch, tracker.scout.tilts)
    end = min(reader.end, stretch.end or reader.end)
    # A face that first shows in the last frame belongs to the next stretch, which begins there.
    tracks += [c.track for c in tracker.finish(end) if c.ended and c.track.path[0].time != stretch.end]
    return Scan(tracks, max(0.0, end - (stretch.start or 0)), reader.problem)


def recognise(judge: Judge, crops: Sequence[Crop]) -> Decision:
    """Decide whose face a camera's crops show."""
    features, recogniser = judge
    if recogniser is None:
        return decide_without_people(evidence("sface", ((0, crop) for crop in crops)))[0]
    return recogniser.decide(evidence(features, ((0, crop) for crop in crops)))[0]


@cache
def networks(tools: Tools) -> "tuple[FaceSearch, SFace]":
    """Loaded once in each process that scans, and in no other."""
    from streamproc.recognition.features.sface import SFace

    if tools.detector == "mediapipe":
        from streamproc.vision.mediapipe import MediaPipe

        return FaceSearch(MediaPipe(tools.models)), SFace(tools.models, tools.device)

    from streamproc.vision.yunet import YuNet

    return FaceSearch(YuNet(tools.models, tools.device)), SFace(tools.models, tools.device)
