"""MediaPipe's detector beside YuNet. It needs the extra: `python3 dev.py mediapipe-bench [fit]`."""

import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import datasets
from benchmarks.faces import POINTING_HELD_OUT, pointing_yaws
from benchmarks.harness import DATA, report, row
from sample.model_copies import model_copies
from streamproc import settings
from streamproc.geometry import Box
from streamproc.media.frame import Frame
from streamproc.media.photo import read_photo
from streamproc.media.stretches import Stretch
from streamproc.pipeline import jobs
from streamproc.pipeline.subject import likeliest_subject
from streamproc.pipeline.tools import Tools
from streamproc.vision.crop import similarity
from streamproc.vision.face import Face
from streamproc.vision.mediapipe_task import Detection, FaceTask
from streamproc.vision.model_files import model_folder

PHOTOS = 140
BANDS = (0, 30), (45, 60), (75, 90)
SMALL_FACES_PX = 24, 32, 48, 64


def run(seed: int) -> None:
    """In one process, and with YuNet in the second column."""
    both = [Tools(model_folder(model_copies(), name), name) for name in ("mediapipe", "yunet")]
    truth = pointing_yaws(POINTING_HELD_OUT)
    rng = np.random.default_rng(seed)
    truth = {photo: truth[photo] for photo in rng.choice(list(truth), PHOTOS, replace=False)}
    for measure in partial(_heads, truth=truth), partial(_small_faces, truth=truth), _signers, _no_faces:
        ours, theirs = (dict(measure(tools)) for tools in both)
        for name in ours:
            report(name, ours[name], theirs[name])


def _heads(tools: Tools, truth: dict[Path, float]) -> Iterator[tuple[str, float]]:
    found = {photo: jobs.scan(tools, photo, Stretch()).tracks for photo in truth}
    for least, most in BANDS:
        photos = [photo for photo, yaw in truth.items() if least <= abs(yaw) <= most]
        errors = [abs(likeliest_subject(found[photo])[0].yaw - truth[photo]) for photo in photos if found[photo]]
        band = f"Pointing'04, {len(photos)} photos at {least}-{most} degrees"
        yield f"{band}: % found", 100 * len(errors) / len(photos)
        yield f"{band}: yaw error", np.mean(errors)


def _small_faces(tools: Tools, truth: dict[Path, float]) -> Iterator[tuple[str, float]]:
    """Eight heads at a time, reduced and set on a grey 1080p frame, in the tracker's close scan."""
    yunet, search = (jobs.networks(chosen)[0] for chosen in (Tools(tools.models), tools))
    photos = [read_photo(photo)[0] for photo, yaw in truth.items() if abs(yaw) <= 30][:16]
    heads = [(photo, yunet.everywhere(photo, settings.SCAN_PX)[0].box) for photo in photos]
    for size in SMALL_FACES_PX:
        count = 0
        for group in heads[:8], heads[8:]:
            image, places = np.full((1080, 1920, 3), 128, np.uint8), []
            for n, (photo, box) in enumerate(group):
                x, y = 100 + 210 * n, 100 + 100 * n
                image[y : y + 2 * size, x : x + 2 * size] = photo.region(box.square(2), 2 * size, 2 * size)
                places.append(Box.around((x + size, y + size), size, size))
            faces = search.everywhere(Frame.of(image), settings.CLOSE_SCAN_PX)
            count += sum(any(place.iou(face.box) > settings.SAME_FACE_IOU for face in faces) for place in places)
        yield f"{len(heads)} faces of {size} pixels in 1080p: found", count


def _signers(tools: Tools) -> Iterator[tuple[str, float]]:
    clips = sorted((DATA / "videos" / "signers").glob("*/*"))
    started = time.process_time()
    scans = {clip: jobs.scan(tools, clip, Stretch()) for clip in clips}
    cpu, seconds = time.process_time() - started, sum(scan.seconds for scan in scans.values())
    surest = {clip: max(scan.tracks, key=lambda track: track.best.face.score) for clip, scan in scans.items()}
    yield f"signers, {len(clips)} clips of one person each: tracks", sum(len(scan.tracks) for scan in scans.values())
    yield "signers: % of the time in the surest track", 100 * sum(t.end - t.start for t in surest.values()) / seconds
    crops = {clip: likeliest_subject([track]) for clip, track in surest.items()}
    pairs = [(a.parent == b.parent, similarity(crops[a][0], crops[b])) for a in clips for b in clips if a != b]
    yield "signers: lowest cosine between one person's clips", min(score for same, score in pairs if same)
    yield "signers: highest cosine between two people's", max(score for same, score in pairs if not same)
    yield "signers: cpu seconds for a second of video", cpu / seconds


def _no_faces(tools: Tools) -> Iterator[tuple[str, float]]:
    scans = [jobs.scan(tools, clip, Stretch()) for clip in sorted((DATA / "videos").glob("no-faces-*"))]
    yield "no-faces videos: tracks", sum(len(scan.tracks) for scan in scans)


def fit() -> None:
    """Print the fitted numbers of settings/mediapipe.py."""
    faces, detections = zip(*_seen_by_both(), strict=True)
    sizes = np.array([face.box.size for face in faces])[:, None, None]
    keypoints = np.array([detection.keypoints for detection in detections])
    wanted = np.array([[*face.landmarks, face.box.centre] for face in faces])
    middles = keypoints.mean(1, keepdims=True)
    given, wanted = (keypoints - middles) / sizes, (wanted - middles) / sizes
    # Each face counts mirrored too, and x and y share their weights, so the map holds at any roll.
    given = np.concatenate([given, given[:, [1, 0, 2, 3, 5, 4]]]).transpose(0, 2, 1).reshape(-1, 6)
    wanted = np.concatenate([wanted, wanted[:, [1, 0, 2, 4, 3, 5]]]).transpose(0, 2, 1).reshape(-1, 6)
    weights = (np.linalg.lstsq(given, wanted, rcond=1e-4)[0].T + 1 / 6).round(3)
    # Weights that do not sum to one would move a face by where it is in the picture.
    weights[:, 3] += 1 - weights.sum(1)
    print("KEYPOINT_WEIGHTS", *(f"    {tuple(line)}," for line in weights.round(3).tolist()), sep="\n")
    shares = [np.divide(face.box[2:], found.box.size) for face, found in zip(faces, detections, strict=True)]
    print("BOX_SHARES", tuple(np.median(shares, axis=0).round(2).tolist()))
    for name, found in ("BlazeFace", detections), ("YuNet", faces):
        print(f"{name}'s scores at 1, 5, 50 and 95%", np.percentile([f.score for f in found], [1, 5, 50, 95]).round(3))


def _seen_by_both() -> Iterator[tuple[Face, Detection]]:
    """The tuning people's faces, in windows like the search's."""
    task, rng = FaceTask(model_folder(model_copies(), "mediapipe")), np.random.default_rng(1)
    crops = [head.crop for head in datasets.pointing() if head.crop and head.person not in POINTING_HELD_OUT][::2]
    crops += [crop for _, crop in datasets.cfp(range(1, 126))][::3]
    windows = (settings.TIGHT_WINDOW_FACES, settings.CLOSE_WINDOW_PX), (settings.WINDOW_FACES, settings.WINDOW_PX)
    for image, face in (crop.picture() for crop in crops):
        for faces_wide, side in windows:
            area = face.box.square(faces_wide).shifted(*rng.normal(0, 0.04 * face.box.size, 2)).rounded()
            scale = side / area.width
            inside = face.placed(Box(-area.x * scale, -area.y * scale, scale, scale), 1, 1)
            for found in task(Frame.of(image).region(area, side, side))[:1]:
                if found.box.iou(inside.box) > settings.SAME_FACE_IOU:
                    yield inside, found


if __name__ == "__main__":
    if sys.argv[1:] == ["fit"]:
        fit()
    else:
        row("Seed 101", "mediapipe", "yunet", "")
        run(101)
