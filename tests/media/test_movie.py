from fractions import Fraction

import av
import numpy as np
import pytest

from sample.clips import backdrop, encode
from streamproc.errors import MediaError, StreamprocError
from streamproc.media.canvas import Canvas
from streamproc.media.discovery import is_photo
from streamproc.media.movie import join, write_clip, write_piece
from streamproc.media.pictures import Cut
from streamproc.media.probe import probe
from streamproc.media.stretches import Stretch
from streamproc.media.video import VideoReader
from streamproc.settings.export import KEPT_QUALITY
from tests.flashes import FORMS, SECONDS, beeps_in, expected, ffmpeg, film, flashes_in, pictures_of
from tests.support import difference

SMALL = Canvas(160, 120, Fraction(25))


def clip_of(source, out, start=0.0, seconds=0.2, canvas=SMALL):
    cut = Cut(source, start, round(seconds * canvas.rate), is_photo(source) or probe(source).seekable)
    assert write_clip(cut, canvas, KEPT_QUALITY, out / "clip.mp4").problem is None
    return out / "clip.mp4"


def first_picture(path):
    return next(iter(VideoReader(path, Stretch()))).image()


@pytest.mark.parametrize("form", FORMS)
def test_flashes_and_beeps_keep_their_times(form, tmp_path):
    clip = clip_of(film(tmp_path / "source", form), tmp_path, 2.2, 3)
    assert flashes_in(clip) == pytest.approx(expected(2.2, 5.2), abs=0.02)
    assert beeps_in(clip) == pytest.approx([] if FORMS[form].silent else expected(2.2, 5.2), abs=0.02)


def test_sound_follows_the_picture_where_recordings_were_concatenated(tmp_path):
    source = film(tmp_path / "source", "anamorphic")
    source.write_bytes(source.read_bytes() * 3)
    clip = clip_of(source, tmp_path, 2 * SECONDS + 1, 3)
    assert flashes_in(clip) == pytest.approx(expected(1, 4), abs=0.02)
    assert beeps_in(clip) == pytest.approx(expected(1, 4), abs=0.04)


@pytest.mark.parametrize(("suffix", "codec"), [("wmv", "wmav2"), ("avi", "libmp3lame"), ("mkv", "aac")])
def test_rounded_timestamps_do_not_make_a_steady_tone_crackle(suffix, codec, tmp_path):
    source = tmp_path / f"tone.{suffix}"
    ffmpeg("-f", "lavfi", "-i", "testsrc=d=4:s=160x120", "-f", "lavfi", "-i", "sine=d=4", "-c:a", codec, source)
    with av.open(str(clip_of(source, tmp_path, 1.7, 2))) as clip:
        samples = np.concatenate([frame.to_ndarray()[0] for frame in clip.decode(audio=0)])[2400:90_000]
    # At 440 Hz, neighbouring samples differ by a seventeenth of the amplitude at most.
    assert np.abs(np.diff(samples)).max() < samples.max() / 10


def test_a_cut_begins_with_the_picture_that_is_on_screen_then(tmp_path):
    source = encode(tmp_path / "slides.mp4", map(backdrop, range(3)), times=lambda number: 50 * number)
    shown = [picture for _, picture in pictures_of(clip_of(source, tmp_path, 1, 2, Canvas(640, 360, Fraction(2))))]
    assert [min(range(3), key=lambda seed: difference(p, backdrop(seed))) for p in shown] == [0, 0, 1, 1]


def test_interlaced_motion_has_no_comb(tmp_path):
    ffmpeg("-f", "lavfi", "-i", "testsrc2=d=1:s=320x240:r=50", "-vf", "scroll=h=0.03,interlace=lowpass=0",
           "-c:v", "mpeg2video", "-flags", "+ildct", "-q:v", 2, source := tmp_path / "pan.mpg")  # fmt: skip
    clip = clip_of(source, tmp_path, canvas=Canvas(320, 240, Fraction(25)))
    before, after = (difference(p[::2], p[1::2]) for p in (pictures_of(path)[2][1] for path in (source, clip)))
    assert after < before / 4


def test_a_change_of_size_midway_is_fitted_too(tmp_path):
    parts = [encode(tmp_path / f"{w}.ts", [backdrop(w, (w, 240))] * 40) for w in (320, 160)]
    (source := tmp_path / "both.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    shown = pictures_of(clip_of(source, tmp_path, 1, 2))
    assert difference(shown[0][1], backdrop(320, (160, 120))) < 8
    assert difference(shown[-1][1][:, 40:120], backdrop(160, (80, 120))) < 8
    assert shown[-1][1][:, :36].max() < 10


@pytest.mark.parametrize(("transfer", "white"), [("arib-std-b67", 0.75), ("smpte2084", 0.58)])
def test_hdr_paper_white_comes_out_near_white_and_is_not_marked_as_hdr(transfer, white, tmp_path):
    grey = f"color=s=64x64:d=1,format=yuv420p10le,lutyuv=y={64 + 876 * white}"
    ffmpeg("-f", "lavfi", "-i", grey, "-color_trc", transfer, "-color_primaries", "bt2020", "-colorspace", "bt2020nc",
           source := tmp_path / "hdr.mp4")  # fmt: skip
    clip = clip_of(source, tmp_path, canvas=Canvas(64, 64, Fraction(25)))
    assert first_picture(clip).mean() == pytest.approx(226, abs=4)
    with av.open(str(clip)) as movie:
        assert next(movie.decode(video=0)).color_trc == av.video.reformatter.ColorTrc.BT709


def test_real_files_look_the_same_as_clips(data, tmp_path):
    for source in (path for path in (data / "formats").iterdir() if not is_photo(path)):
        canvas = Canvas.within(probe(source).size, (320, 320), probe(source).rate)
        ours = first_picture(clip_of(source, tmp_path, seconds=0.07, canvas=canvas))
        frame = next(iter(VideoReader(source, Stretch())))
        theirs = frame.region(frame.box, canvas.width, canvas.height)
        assert np.corrcoef(ours.ravel(), theirs.ravel())[0, 1] > 0.9, source
        assert difference(ours, theirs) < 6, source


def test_standard_definition_keeps_its_colours_as_hd(tmp_path):
    colour = np.full((120, 160, 3), (40, 180, 220), np.uint8)
    assert difference(first_picture(clip_of(encode(tmp_path / "sd.mp4", [colour] * 5), tmp_path)), colour) < 2


def test_pieces_of_a_frame_or_two_join_like_any_other(picnic, tmp_path):
    pieces = []
    for number, frames in enumerate([1, 9, 2, 1, 9]):
        write_piece(Cut(picnic, 1, frames), SMALL, KEPT_QUALITY, piece := tmp_path / str(number))
        pieces.append(piece)
    join(pieces, SMALL, "", tmp_path / "whole.mp4")
    assert [time for time, _ in pictures_of(tmp_path / "whole.mp4")] == pytest.approx(np.arange(22) / 25)


def test_a_file_that_is_cut_off_gives_what_it_has_and_says_so(tmp_path):
    source = film(tmp_path / "source", "late sound")
    source.write_bytes(source.read_bytes()[: source.stat().st_size // 2])
    frames, problem = write_clip(Cut(source, 0, 150), SMALL, KEPT_QUALITY, tmp_path / "clip.mp4")
    assert 25 < frames < 125
    assert "cut off" in problem


def test_a_cut_past_the_end_is_refused(tmp_path):
    with pytest.raises(MediaError, match="no picture"):
        clip_of(encode(tmp_path / "short.mp4", [backdrop(0)] * 5), tmp_path, 3)


def test_a_full_disk_is_not_blamed_on_the_source(picnic, tmp_path):
    (tmp_path / "clip.mp4").symlink_to("/dev/full")
    with pytest.raises(StreamprocError, match="No space left") as error:
        clip_of(picnic, tmp_path)
    assert not isinstance(error.value, MediaError)
