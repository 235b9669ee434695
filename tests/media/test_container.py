import re
import socket
import struct
import subprocess
import sys

import pytest

from sample.clips import backdrop, encode
from streamproc.errors import MediaError
from streamproc.media.jpeg import to_jpeg
from streamproc.media.stretches import Stretch, video_layout
from streamproc.media.video import VideoReader
from tests.flashes import ffmpeg
from tests.programs import program

PICTURES = [backdrop(1, (128, 96))] * 10
READ_EACH = """
import sys
from pathlib import Path
from streamproc.errors import MediaError
from streamproc.media.stretches import video_layout
from streamproc.media.video import VideoReader

for path in map(Path, sys.argv[1:]):
    try:
        print(sum(1 for stretch in video_layout(path).stretches for _ in VideoReader(path, stretch, quick=True)))
    except MediaError as error:
        print(error)
print(Path("/proc/self/status").read_text())
"""
POINTERS = {
    "m3u8": "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{target}\n#EXT-X-ENDLIST\n",
    "ffconcat": "ffconcat version 1.0\nfile {target}\n",
    "mpd": '<MPD profiles="urn:mpeg:dash:profile:isoff-on-demand:2011" type="static"><Period><AdaptationSet '
    'mimeType="video/mp4"><Representation><BaseURL>{target}</BaseURL></Representation></AdaptationSet></Period></MPD>',
    "sdp": "v=0\nc=IN IP4 127.0.0.1\nm=video {port} RTP/AVP 96\na=rtpmap:96 H264/90000\na=control:{target}\n",
}


def read_each(paths, *wrapper):
    """In a process of its own: the count of each file's frames or its error, and the most memory held, in MB."""
    output = subprocess.check_output([*wrapper, sys.executable, "-c", READ_EACH, *paths], text=True)
    return output.splitlines()[: len(paths)], int(re.search(r"VmHWM:\s*(\d+)", output)[1]) / 1024


def reference_movie(path, target):
    """A MOV file whose one track lies in the file `target` beside it, as QuickTime's aliases say."""
    content = bytearray(target.read_bytes())
    name = b"Disk:" + target.name.encode()
    name += b"\0" * (len(name) % 2)
    alias = bytes(14) + b"\4Disk".ljust(40, b"\0") + bytes([len(target.name)]) + target.name.encode().ljust(79, b"\0")
    alias += struct.pack(">hh16xhh", 1, 1, 2, len(name)) + name + struct.pack(">hh", -1, 0)
    at = content.rindex(b"moov")
    for box in (b"moov", b"trak", b"mdia", b"minf", b"dinf", b"dref", b"url "):
        at = content.index(box, at) - 4
        struct.pack_into(">I", content, at, struct.unpack_from(">I", content, at)[0] + len(alias) - 4)
    content[at + 4 : at + 12] = b"alis" + alias
    path.write_bytes(content)
    return path


def test_a_file_that_points_elsewhere_opens_nothing_under_any_suffix(tmp_path):
    encode(tmp_path / "target.ts", PICTURES)
    paths = [reference_movie(tmp_path / "reference.mov", encode(tmp_path / "target.mov", PICTURES))]
    for pattern in ("t%d.img", "t%d.mjpeg"):
        paths += [tmp_path / pattern]
        paths[-1].write_text("pictures")
        (tmp_path / (pattern % 1)).write_bytes(to_jpeg(PICTURES[0], 80))
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        for kind, script in POINTERS.items():
            for number, target in enumerate(["target.ts", f"http://127.0.0.1:{port}/target.ts"]):
                for suffix in (kind, "mp4", "ts"):
                    paths += [tmp_path / f"{kind}{number}.{suffix}"]
                    paths[-1].write_text(script.format(target=target, port=port))
        trace = program("strace"), "-f", "-o", tmp_path / "calls", "-e", "trace=%file,%network"
        outcomes, _ = read_each(paths, *trace)
    calls = (tmp_path / "calls").read_text()
    assert {paths[0].name} <= set(re.findall(rf'open.*"{tmp_path}/([^"]*)"', calls)) <= {path.name for path in paths}
    assert "AF_INET" not in calls
    assert [outcome for outcome in outcomes if outcome != "0" and "not a video" not in outcome] == []


def claiming(side, small):
    """An H.264 stream whose header claims pictures of side x side pixels. FFmpeg fills in what they lack."""
    blocks = f"{side // 16:b}"
    size = "0" * (len(blocks) - 1) + blocks
    bits = f"{66:08b}{0:08b}{62:08b}" + "1" + "1" + "011" + "010" + "0" + size + size + "11001"
    header = int(bits.ljust(-(-len(bits) // 8) * 8, "0"), 2).to_bytes(-(-len(bits) // 8))
    return b"\0\0\0\1\x67" + header + small[small.index(b"\0\0\0\1\x68") :]


def test_pictures_past_the_limit_are_refused_before_they_take_memory(tmp_path):
    def baseline(stream):
        stream.codec_context.options = {"preset": "ultrafast"}

    small = encode(tmp_path / "small.h264", PICTURES, prepare=baseline).read_bytes()
    (tmp_path / "large.h264").write_bytes(claiming(16000, small))
    (tmp_path / "grows.h264").write_bytes(small * 20 + claiming(16000, small))
    (tmp_path / "grows early.h264").write_bytes(small[: small.index(b"\0\0\0\1\x41")] + claiming(16000, small))
    (tmp_path / "wide.h264").write_bytes(claiming(4608, small))
    ffmpeg("-i", tmp_path / "wide.h264", "-c", "copy", "-aspect", 4, tmp_path / "wide.mp4")
    for name in ("large.mp4", "large.ts", "large.mpg", "large.flv"):
        ffmpeg("-v", "fatal", "-max_pixels", 1, "-i", tmp_path / "large.h264", "-c", "copy", tmp_path / name)
    outcomes, megabytes = read_each([*tmp_path.glob("large*"), *tmp_path.glob("grows*"), tmp_path / "wide.mp4"])
    assert [outcome for outcome in outcomes if "over the limit" not in outcome] == []
    assert megabytes < 250


def test_a_file_that_goes_while_it_is_read_does_not_pass_for_whole(tmp_path):
    frames = iter(VideoReader(path := encode(tmp_path / "a.ts", PICTURES), Stretch()))
    next(frames)
    path.unlink()
    with pytest.raises(MediaError, match="disk is connected"):
        list(frames)


def test_a_late_start_does_not_count_as_length(tmp_path):
    assert video_layout(encode(tmp_path / "a.mkv", PICTURES, times=(300).__add__)).duration == pytest.approx(0.4)


@pytest.mark.parametrize(("name", "options"), [("a.mjpeg", "-q:v 1"), ("a.mjpg", "-f mpjpeg")])
def test_a_cameras_stream_of_large_jpegs_is_a_video(tmp_path, name, options):
    ffmpeg("-f", "lavfi", "-i", "testsrc2=s=1920x1080:d=0.12", *options.split(), tmp_path / name)
    assert len(list(VideoReader(tmp_path / name, Stretch()))) == 3
