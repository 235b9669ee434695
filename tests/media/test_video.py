from fractions import Fraction

import av
import cv2
import numpy as np
import pytest

from sample.clips import backdrop, encode
from streamproc.media.stretches import Stretch, is_seekable, video_layout
from streamproc.media.video import VideoReader
from tests.support import difference

PICTURE = backdrop(1, (128, 96))


def moving(count):
    return (np.roll(PICTURE, number, axis=1) for number in range(count))


def times(path, stretch=Stretch(), **options):  # noqa: B008
    return [frame.time for frame in VideoReader(path, stretch, **options)]


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("a.mp4", "libx264"),
        ("a.mov", "libx265"),
        ("a.mkv", "libx264"),
        ("a.mts", "libx264"),
        ("a.mpg", "mpeg2video"),
        ("a.avi", "mpeg4"),
        ("b.avi", "libx264"),
        ("a.wmv", "wmv2"),
        ("a.flv", "libx264"),
    ],
)
def test_stretches_give_every_frame_and_share_their_edges(tmp_path, name, codec):
    path = encode(tmp_path / name, moving(25 * 50), codec=codec)
    stretches, whole = video_layout(path).stretches, times(path)
    assert whole == pytest.approx(np.arange(1250) / 25, abs=0.085)
    assert len(stretches) >= 3
    readers = [VideoReader(path, stretch) for stretch in stretches]
    parts = [[frame.time for frame in reader] for reader in readers]
    assert [part[0] for part in parts[1:]] == [part[-1] for part in parts[:-1]] == [s.start for s in stretches[1:]]
    assert parts[0] + [time for part in parts[1:] for time in part[1:]] == whole
    assert [reader.problem for reader in readers] == [None] * len(readers)
    quick = [times(path, stretch, quick=True) for stretch in stretches]
    assert [(part[0], part[-1]) for part in quick[:-1]] == [(part[0], part[-1]) for part in parts[:-1]]
    assert times(path, Stretch(whole[777], whole[777])) == [whole[777]]


def test_a_variable_rate_keeps_its_real_times(tmp_path):
    stamps = [*range(25), *range(100, 200, 5)]
    path = encode(tmp_path / "a.mp4", moving(len(stamps)), times=stamps.__getitem__)
    assert times(path) == pytest.approx([stamp / 25 for stamp in stamps])


@pytest.mark.parametrize("name", ["a.ts", "a.mkv", "a.mp4"])
def test_time_counts_from_the_first_frame(tmp_path, name):
    reader = VideoReader(encode(tmp_path / name, moving(50), times=lambda number: 9000 + number), Stretch())
    assert [frame.time for frame in reader] == pytest.approx(np.arange(50) / 25, abs=1e-3)
    assert reader.problem is None


def test_a_raw_stream_is_timed_by_its_rate(tmp_path):
    path = encode(tmp_path / "a.h264", moving(90), rate=30)
    assert times(path) == pytest.approx(np.arange(90) / 30, abs=1e-3)
    assert times(path, quick=True)[-1] == pytest.approx(3, abs=0.1)


def test_concatenated_recordings_follow_each_other(tmp_path):
    (path := tmp_path / "b.ts").write_bytes(encode(tmp_path / "a.ts", moving(25 * 30)).read_bytes() * 2)
    assert video_layout(path).stretches == (Stretch(),)
    assert not is_seekable(path)
    assert times(path) == pytest.approx(np.arange(1500) / 25, abs=0.1)


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
@pytest.mark.parametrize("mirrored", [False, True])
def test_rotation_and_mirroring_are_applied(tmp_path, degrees, mirrored):
    path = encode(tmp_path / "a.mp4", [PICTURE] * 3, prepare=lambda s: s.set_display_rotation(degrees, hflip=mirrored))
    expected = np.rot90(PICTURE, degrees // 90)[:, :: -1 if mirrored else 1]
    assert difference(next(iter(VideoReader(path, Stretch()))).image(), expected) < 8


def test_pixels_that_are_not_square_are_made_so(tmp_path):
    def widen(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(3, 2)

    frame = next(iter(VideoReader(encode(tmp_path / "a.mp4", [PICTURE] * 3, prepare=widen), Stretch())))
    assert difference(frame.image(), cv2.resize(PICTURE, (192, 96))) < 8


@pytest.mark.parametrize(
    ("codec", "pixels"),
    [
        ("libx264", "yuv420p"),
        ("libx264", "yuv444p"),
        ("libx265", "yuv420p10le"),
        ("mjpeg", "yuvj422p"),
        ("png", "rgb24"),
    ],
)
def test_colours_are_those_of_ffmpeg(tmp_path, codec, pixels):
    # With under three frames, x265 gives its packets random stamps.
    path = encode(tmp_path / "a.mov", [backdrop(1)] * 3, codec=codec, prepare=lambda s: setattr(s, "pix_fmt", pixels))
    with av.open(str(path)) as container:
        expected = next(container.decode(video=0)).to_ndarray(format="bgr24")
    assert difference(next(iter(VideoReader(path, Stretch()))).image(), expected) < 2


@pytest.mark.parametrize(("name", "options"), [("a.mp4", {"movflags": "faststart"}), ("a.mkv", {}), ("a.avi", {})])
def test_a_truncated_file_gives_its_readable_part_and_says_so(tmp_path, name, options):
    path = encode(tmp_path / name, moving(25 * 60), **options)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 5])
    readers = [VideoReader(path, stretch) for stretch in video_layout(path).stretches]
    assert 20 < max(frame.time for reader in readers for frame in reader) < 45
    assert "cut off" in readers[-1].problem


def test_intra_refresh_loses_no_frame_at_a_stretchs_start(tmp_path):
    def refresh(stream):
        stream.codec_context.options = {"x264-params": "intra-refresh=1:keyint=30:bframes=0:ref=1"}

    path = encode(tmp_path / "a.mp4", moving(25 * 30), prepare=refresh)
    _, second = video_layout(path).stretches
    assert times(path, second)[0] == second.start


@pytest.mark.parametrize(("share", "cause"), [(0.3, "between 0:00.0"), (1, "no picture")])
def test_a_beginning_that_cannot_be_decoded_is_reported(tmp_path, share, cause):
    content = bytearray((path := encode(tmp_path / "a.mp4", moving(250), movflags="faststart")).read_bytes())
    first = content.index(b"mdat") + 4
    length = int((len(content) - first) * share)
    content[first : first + length] = bytes(length)
    path.write_bytes(content)
    list(reader := VideoReader(path, Stretch()))
    assert cause in reader.problem


def test_a_hole_in_a_camcorder_file_costs_only_the_hole(tmp_path):
    content = (path := encode(tmp_path / "a.mts", moving(250))).read_bytes()
    middle = len(content) // 384 * 192
    path.write_bytes(content[:middle] + bytes(192 * 2000) + content[middle:])
    reader = VideoReader(path, *video_layout(path).stretches)
    assert len(list(reader)) > 200
    assert "damaged" in reader.problem


def test_every_real_sample_is_read_whole_and_upright(data):
    sizes = {}
    for path in (data / "formats").iterdir():
        if path.suffix.lower() != ".heic":
            reader = VideoReader(path, Stretch(), quick=True)
            (sizes[path.name],) = {(frame.width, frame.height) for frame in reader}
            assert reader.problem is None, path
    assert sizes["dolbyVision-hdr.MOV"] == (720, 1280)
    assert sizes["Sony ILCE-7M3 (A7M3).mts"] == (1920, 1080)


def test_a_raw_stream_that_states_no_durations_keeps_time(data):
    times = [frame.time for frame in VideoReader(data / "videos" / "foreman.264", Stretch(), seekable=False)]
    assert times == pytest.approx([number / 25 for number in range(291)], abs=0.001)


@pytest.mark.parametrize("sparse_from", [24, 25, 26, 27])
def test_a_quick_reader_skips_no_frame_that_stays_long(tmp_path, sparse_from):
    stamps = [*range(sparse_from), *range(50, 400, 50), *range(400, 450)]
    path = encode(tmp_path / "a.mp4", moving(len(stamps)), times=stamps.__getitem__)
    quick = times(path, quick=True)
    assert set(range(2, 16, 2)) <= set(quick)
