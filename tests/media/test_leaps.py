import numpy as np
import pytest

from sample.clips import backdrop, encode
from streamproc import settings
from streamproc.media.stretches import Stretch
from streamproc.media.video import VideoReader

PICTURE = backdrop(1, (128, 96)) // 2
# They fall at every phase of a group of pictures.
FLASHES = [(start, start + 0.8) for start in np.arange(1, 34, 4.24)]


def pictures():
    for number in range(36 * 25):
        picture = np.roll(PICTURE, number, axis=1)
        picture[:32, :32] = 255 * any(start <= number / 25 < end for start, end in FLASHES)
        yield picture


def is_empty(frame):
    return frame.image()[8, 8, 0] < 128


def with_options(**options):
    return lambda stream: stream.options.update({name.replace("_", "-"): value for name, value in options.items()})


@pytest.mark.parametrize(
    ("name", "codec", "prepare", "leaps"),
    [
        ("closed.mp4", "libx264", with_options(x264_params="scenecut=0"), True),
        ("open.mp4", "libx264", with_options(x264_params="open-gop=1:scenecut=0"), True),
        ("camera.ts", "libx264", with_options(x264_params="bframes=0:scenecut=0"), True),
        ("open.mov", "libx265", with_options(preset="ultrafast", x265_params="log-level=none"), True),
        ("short.ts", "mpeg2video", with_options(g="12", bf="2"), True),
        ("intra.mkv", "mjpeg", lambda stream: setattr(stream, "pix_fmt", "yuvj420p"), True),
        ("refresh.mkv", "libx264", with_options(x264_params="intra-refresh=1:scenecut=0"), False),
        ("untimed.h264", "libx264", with_options(), False),
    ],
)
def test_leaps_lose_no_flash_and_change_no_picture(tmp_path, name, codec, prepare, leaps):
    path = encode(tmp_path / name, pictures(), codec=codec, prepare=prepare)
    every = {frame.time: frame for frame in VideoReader(path, Stretch())}
    reader = VideoReader(path, Stretch(), quick=True, is_empty=is_empty)
    given = list(reader)
    times = np.array([frame.time for frame in given])
    assert reader.problem is None
    assert all(np.array_equal(frame.image(), every[frame.time].image()) for frame in given)
    gaps = np.diff(times)
    assert gaps.min() > 0
    assert gaps.max() <= settings.LONGEST_SKIP_S
    assert (gaps[gaps > 0.3].sum() > 4) == leaps
    shown = [time for time, frame in every.items() if not is_empty(frame)]
    assert len(shown) >= 19 * len(FLASHES)
    assert max(np.abs(times - time).min() for time in shown) < 0.15


def test_a_leap_ends_with_the_stretch(tmp_path):
    path = encode(tmp_path / "a.mp4", pictures(), prepare=with_options(x264_params="keyint=5:min-keyint=5:scenecut=0"))
    times = [frame.time for frame in VideoReader(path, Stretch(10, 12), quick=True, is_empty=lambda frame: True)]
    assert times[:4] == pytest.approx([10, 10.6, 11.2, 11.8])
    assert times[-1] == 12
