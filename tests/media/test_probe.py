import pytest

from streamproc.media.probe import probe
from tests.flashes import ffmpeg


@pytest.mark.parametrize(
    ("suffix", "options", "media_type"),
    [
        ("mp4", "", "video/mp4"),
        ("mov", "-an", "video/mp4"),
        ("webm", "-c:v libvpx -c:a libopus", "video/webm"),
        ("mov", "-c:a pcm_s16le", None),
        ("mp4", "-c:v mpeg4", None),
        ("mp4", "-pix_fmt yuv420p10le", None),
        ("mp4", "-flags +ildct", None),
        ("mp4", "-output_ts_offset 5", None),
        ("avi", "-c:v libx264", None),
    ],
)
def test_only_what_every_browser_decodes_is_played_as_it_is(suffix, options, media_type, tmp_path):
    sources = "-f lavfi -i testsrc2=d=0.3:s=64x48 -f lavfi -i sine=d=0.3"
    ffmpeg(*sources.split(), *options.split(), path := tmp_path / f"video.{suffix}")
    assert probe(path) == ((64, 48), 25, True, media_type)
