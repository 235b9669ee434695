"""Speed at both ends of an archive: many short clips, and one large picture."""

import shutil
import subprocess
from pathlib import Path

import numpy as np

from benchmarks.harness import DATA, baseline, decode_only, index_and_find, named, report, report_speed, scratch
from benchmarks.scenes import composed
from sample.model_copies import ROOT

CLIPS, CLIP_S, LARGE_S = 500, (1, 3), 20


def short(seed: int) -> None:
    """Pieces of the hand-held scene at 720p, and of each real video at its own size."""
    scenes = composed(seed)
    clips = _kept(f"{seed}-short", lambda folder: _cut(seed, scenes, folder))
    with scratch() as work:
        theirs = baseline(scenes / "people", *sorted(clips.iterdir()))
        ours = index_and_find(work, clips, "--people", scenes / "people")
    report_speed(f"{CLIPS} clips", ours, theirs, least=3)
    pairs = ({(found["source"], found["person"]) for found in named(run)} for run in (ours, theirs))
    report(f"{CLIPS} clips: people named in a clip", *map(len, pairs))


def large(seed: int) -> None:
    """The hand-held scene as a phone records 4K: 10-bit HEVC, a key frame each second."""
    scenes = composed(seed)
    options = (
        "-vf scale=3840:2160,noise=alls=4:allf=t -pix_fmt yuv420p10le -c:v libx265 -preset ultrafast -g 30 -b:v 25M"
    )

    def encode(folder: Path) -> None:
        _ffmpeg("-t", LARGE_S, "-i", scenes / "videos" / "home.mp4", *options.split(), folder / "4k.mp4")

    clip = _kept(f"{seed}-large", encode) / "4k.mp4"
    decoding = decode_only("DEFAULT", clip)
    with scratch() as work:
        ours = index_and_find(work, clip, "--people", scenes / "people")
    report("4K HEVC: cpu seconds, beside those of decoding it", ours.cpu, decoding.cpu)
    report("4K HEVC: our cpu time over that of decoding it", ours.cpu / decoding.cpu, most=1.25)


def _cut(seed: int, scenes: Path, folder: Path) -> None:
    rng, videos = np.random.default_rng(seed), DATA / "videos"
    lengths = {scenes / "videos" / "home.mp4": 120, videos / "crowd-at-door.mp4": 26, videos / "room.mp4": 139}
    lengths |= {videos / "four-people.mp4": 10, videos / "no-faces-bottles.mp4": 39, videos / "carphone.mp4": 4}
    sources = [*lengths.items(), *((clip, 2) for clip in sorted(videos.glob("signers/*/*"))[::4])]
    for number in range(CLIPS):
        source, length = sources[number % len(sources)]
        seconds = min(rng.uniform(*CLIP_S), length - 0.5)
        span = "-ss", rng.uniform(0, length - seconds), "-t", seconds
        # The title keeps two pieces of the same frames from being one content, which we would scan only once.
        options = f"-vf scale=-2:'min(720,ih)' -an -preset veryfast -pix_fmt yuv420p -metadata title={number}"
        _ffmpeg(*span, "-i", source, *options.split(), folder / f"{number:03}.mp4")


def _kept(name: str, make) -> Path:
    folder = ROOT / ".cache" / "clips" / name
    if not folder.exists():
        shutil.rmtree(part := folder.with_suffix(".part"), ignore_errors=True)
        part.mkdir(parents=True)
        make(part)
        part.rename(folder)
    return folder


def _ffmpeg(*arguments: object) -> None:
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", *map(str, arguments)], check=True, capture_output=True)
