"""One scene, in the forms in which phones, camcorders and recorders write video."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import av

from sample.clips import Visit, encode, frames
from sample.portraits import eileen, grace
from tests.flashes import ffmpeg

SIZE, SECONDS = (384, 216), 3
VISITS = ("Grace", 0.4, 2.0), ("Eileen", 1.6, 2.6)

H264 = "-c:v libx264 -preset veryfast -g 25"
HEVC = "-c:v libx265 -preset ultrafast -crf 22 -x265-params log-level=none:pools=none"
SOUND = f"-f lavfi -i sine=d={SECONDS}"
INTERLACE = "tinterlace=interleave_top,setfield=tff"
PAL = "-s 720x576 -pix_fmt yuv420p"


@cache
def scene(rate=25):
    visits = [
        Visit(grace().head, *VISITS[0][1:], (0.22, 0.5), (0.32, 0.5), 0.5),
        Visit(eileen().head, *VISITS[1][1:], (0.78, 0.5), (0.68, 0.5), 0.5),
    ]
    return list(frames(visits, SECONDS, rate, SIZE))


def hdr(transfer):
    """White becomes paper white, 203 nits (ITU-R BT.2408)."""
    source = "min=170m:pin=709:tin=709:rin=tv"
    return f"-vf zscale={source}:m=2020_ncl:p=2020:t={transfer}:npl=203,format=yuv420p10le " + (
        f"-colorspace bt2020nc -color_primaries bt2020 -color_trc {transfer}"
    )


def remuxed(prepare=lambda stream: None, shift=0.0):
    """Copies the packets, `shift` seconds later. MP4 hides those before 0 behind an edit list."""

    def remux(path):
        with av.open(str(path.rename(path.with_name(f".{path.name}")))) as source, av.open(str(path), "w") as copy:
            prepare(stream := copy.add_stream_from_template(source.streams.video[0]))
            for packet in source.demux(video=0):
                if packet.size:
                    ticks = round(shift / packet.time_base)
                    packet.pts, packet.dts, packet.stream = packet.pts + ticks, packet.dts + ticks, stream
                    copy.mux(packet)

    return remux


def shown(degrees, mirrored=False):
    return remuxed(lambda stream: stream.set_display_rotation(degrees, hflip=mirrored))


class Form(NamedTuple):
    options: str
    """For FFmpeg. Each part between bars is encoded apart, and the files are put end to end."""
    rate: int = 25
    finish: Callable[[Path], None] = lambda path: None


FORMS = {
    "turned and mirrored.mp4": Form(f"-vf hflip,transpose=cclock {HEVC}", finish=shown(270, mirrored=True)),
    "av1.mp4": Form("-c:v libaom-av1 -usage realtime -cpu-used 8 -crf 25"),
    "no duration.webm": Form("-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -b:v 500k -live 1"),
    "hlg of 8 bits.mp4": Form(f"{hdr('arib-std-b67')} {H264} -pix_fmt yuv420p"),
    "hlg.mov": Form(f"{hdr('arib-std-b67')} {HEVC} -tag:v hvc1"),
    "pq.mp4": Form(f"{hdr('smpte2084')} {HEVC}"),
    "variable rate.mp4": Form(f"-vf select='lt(t,1)+gt(t,1.5)+not(mod(n,5))' -fps_mode vfr {H264}", 50),
    "slow motion.mov": Form(f"-vf fps=240 {H264} -g 240", 50),
    "trimmed.mov": Form(f"-vf tpad=start=15:start_mode=clone {H264}", finish=remuxed(shift=-0.6)),
    "timecode and sound first.mov": Form(f"{SOUND} -map 1 -map 0 -timecode 01:00:00:00 {H264}"),
    "cover art.m4v": Form("-f lavfi -i color=s=640x640:d=0.04 -map 0 -map 1 -c:v:0 libx264 -preset veryfast "
                          "-c:v:1 mjpeg -disposition:v:1 attached_pic"),
    "fragmented.mp4": Form(f"{SOUND} {H264} -movflags frag_keyframe+empty_moov"),
    "tape.dv": Form(f"-vf scale=720:576,{INTERLACE} -aspect 16:9 -pix_fmt yuv420p", 50),
    "tape.avi": Form(f"-vf scale=720:480,{INTERLACE},fps=30000/1001 -aspect 16:9 -c:v dvvideo -pix_fmt yuv411p", 60),
    "avchd.MTS": Form(f"{SOUND} -vf scale=360:272,{INTERLACE} -aspect 16:9 {H264} -flags +ildct -c:a ac3", 50),
    "dvd.vob": Form(f"{SOUND} -vf scale=352:288,{INTERLACE} -aspect 16:9 -flags +ildct+ilme -bf 2 -q:v 3", 50),
    "compact.AVI": Form("-c:v mjpeg -pix_fmt yuvj422p -q:v 4", 15),
    "webcam.mjpeg": Form("-q:v 1 -qmin 1 -pix_fmt yuvj444p"),
    "movie maker.wmv": Form(f"{SOUND} -q:v 3"),
    "old phone.3gp": Form("-s 352x288 -aspect 16:9 -c:v h263 -q:v 3", 15),
    "recorder.h264": Form(H264, 30),
    "recorder.h265": Form(f"{HEVC} -f hevc", 15),
    "clock wraps.ts": Form(f"{H264} -output_ts_offset 95440"),
    "late start.mkv": Form(f"{H264} -output_ts_offset 5000"),
    "no duration.flv": Form(f"{H264} -flvflags no_duration_filesize"),
    "no frame count.avi": Form("-c:v mpeg4 -q:v 3 -seekable 0"),
    "size changes.ts": Form(f"-t 1.2 {H264} | -ss 1.2 -s 512x288 {H264}"),
    "size changes.h264": Form(f"-t 1.2 {H264} | -ss 1.2 -s 512x288 {H264}"),
    "shape changes.vob": Form("-t 1.2 -vf crop=288:216:0:0 -q:v 3 | -ss 1.2 -s 288x216 -aspect 16:9 -q:v 3"),
    "shape changes.dv": Form(f"-t 1.2 -vf crop=288:216:0:0 {PAL} -aspect 4:3 | -ss 1.2 {PAL} -aspect 16:9"),
    "shape in the codec alone.mp4": Form(f"-vf scale=192:216,setsar=0 {H264} -bsf h264_metadata=sample_aspect_ratio=2"),
    "absurd pixels.mov": Form(f"-vf setsar=100 {H264}"),
}  # fmt: skip


def write(folder, name):
    options, rate, finish = FORMS[name]
    if not (master := folder / f".{rate}.mkv").exists():
        encode(master, scene(rate), rate, prepare=lambda stream: stream.codec_context.options.update(qp="8"))
    path, content = folder / name, b""
    for part in options.split("|"):
        ffmpeg("-i", master, *part.split(), path)
        content += path.read_bytes()
    path.write_bytes(content)
    finish(path)
    return path
