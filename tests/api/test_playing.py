import math

import av
import pytest

from streamproc.errors import MediaError, UsageError
from streamproc.settings import export as settings
from tests.flashes import beeps_in, expected, film, flashes_in


def test_a_camcorders_file_plays_as_a_private_cached_clip_from_the_very_moment(library, tmp_path):
    library.index(source := film(tmp_path / "tape", "camcorder"))
    assert library.browser_type(source) is None
    clip = library.clip(source, 2.2, 99)
    assert flashes_in(clip) == pytest.approx(expected(2.2, 6), abs=0.02)
    assert beeps_in(clip) == pytest.approx(expected(2.2, 6), abs=0.02)
    with av.open(str(clip)) as movie:
        assert [stream.codec_context.name for stream in movie.streams] == ["h264", "aac"]
        assert movie.duration / av.time_base == pytest.approx(3.8, abs=0.05)
    assert clip.read_bytes().index(b"moov") < clip.read_bytes().index(b"mdat")
    assert (clip.parent, clip.stat().st_mode & 0o777) == (library.folder / "clips", 0o600)
    made = clip.stat().st_ino
    assert library.clip(source, 2.2, 99).stat().st_ino == made
    source.write_bytes(source.read_bytes()[:-188])
    with pytest.raises(MediaError, match="changed"):
        library.clip(source, 2.2, 99)


def test_an_appearance_gives_the_times_up_to_the_limit(indexed, monkeypatch):
    monkeypatch.setattr(settings, "CLIP_MAX_S", 1.0)
    appearance = indexed.find("Grace")[0]
    assert indexed.browser_type(appearance) == "video/mp4"
    assert indexed.clip(appearance) == indexed.clip(appearance.source, appearance.start, appearance.start + 1)


@pytest.mark.parametrize(("start", "end"), [(-1, 2), (3, 2), (9, None), (math.nan, 2), (1, math.nan), (math.inf, None)])
def test_times_outside_the_video_are_refused(indexed, picnic, start, end):
    with pytest.raises(UsageError):
        indexed.clip(picnic, start, end)


@pytest.mark.parametrize("method", ["clip", "browser_type"])
def test_only_the_librarys_videos_are_opened(indexed, long_video, method):
    with pytest.raises(MediaError, match="not in the library"):
        getattr(indexed, method)(long_video)
    with pytest.raises(MediaError, match="photo"):
        getattr(indexed, method)(indexed.find("Eileen")[0])
