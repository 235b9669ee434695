"""Videos of Grace that flash and beep at the same, irregular times, in the forms that home archives hold."""

import subprocess
from typing import NamedTuple

import av
import cv2
import numpy as np

from sample.portraits import grace
from tests.programs import program

SECONDS = 6
FLASHES = [0.6, 1.4, 2.4, 3.0, 4.2, 5.0]
"""Each lasts 0.2 s, and begins on a frame at all the rates below."""
H264 = "-c:v libx264 -preset veryfast -g 40"


class Form(NamedTuple):
    suffix: str
    options: str
    rate: int = 25
    silent: bool = False


FORMS = {
    "phone": Form("mp4", f"{H264} -ar 44100 -ac 1", 30),
    "turned": Form("mov", f"-vf crop=180:240,transpose=clock {H264} -ar 48000 -ac 2", 60),
    "camcorder": Form("mts", f"-vf scale=480:272,interlace {H264} -flags +ildct -c:a ac3 -ac 6 -ar 48000", 50),
    "silent": Form("mp4", f"{H264} -an", 15, silent=True),
    "compact": Form("avi", "-c:v mjpeg -pix_fmt yuvj422p -q:v 4 -c:a pcm_u8 -ar 11025 -ac 1", 15),
    "anamorphic": Form("mpg", "-vf scale=240:240,setdar=4/3 -c:v mpeg2video -q:v 4 -bf 2 -c:a mp2 -ar 32000 -ac 2"),
    "late sound": Form("mkv", f"{H264} -af atrim=start=0.4 -c:a flac -ar 22050"),
    "dropouts": Form("mkv", f"-vf select='not(between(t,3.3,4.1))' -fps_mode vfr {H264} "
                     "-af aselect='not(between(t,1.8,2.2))' -c:a pcm_s16le"),
    "hevc": Form("mp4", "-c:v libx265 -preset ultrafast -x265-params log-level=none -pix_fmt yuv420p10le", 30),
}  # fmt: skip


def ffmpeg(*arguments):
    subprocess.run([program("ffmpeg"), "-v", "error", "-nostdin", "-y", *map(str, arguments)], check=True)


def film(path, form):
    """Writes `path` with the form's suffix. The top fifth of the picture flashes."""
    form, path = FORMS[form], path.with_name(f"{path.name}.{FORMS[form].suffix}")
    path.parent.mkdir(parents=True, exist_ok=True)
    picture = np.full((240, 320, 3), 40, np.uint8)
    picture[60:230, 75:245] = cv2.resize(grace().head, (170, 170), interpolation=cv2.INTER_AREA)
    cv2.imwrite(str(still := path.with_name(".still.png")), picture)
    now = "+".join(f"between(t,{time - 1e-3},{time + 0.199})" for time in FLASHES)
    pictures = f"movie={still},format=yuv420p,loop=-1:1,settb=1/{form.rate},setpts=N,fps={form.rate}"
    flashing = f"{pictures},drawbox=h=48:color=white:t=fill:enable='{now}'"
    beeping = f"aevalsrc='0.5*sin(2*PI*1000*t)*({now})':s=48000"
    ffmpeg("-f", "lavfi", "-i", flashing, "-f", "lavfi", "-i", beeping, "-t", SECONDS, *form.options.split(), path)
    if "transpose" in form.options:
        turned = path.with_name(f".{path.name}")
        ffmpeg("-i", path, "-c", "copy", "-metadata:s:v", "rotate=90", turned)
        turned.replace(path)
    still.unlink()
    return path


def pictures_of(path):
    with av.open(str(path)) as movie:
        return [(frame.time, frame.to_ndarray(format="bgr24")) for frame in movie.decode(video=0)]


def flashes_in(path):
    """When the top of the picture turns white, by the file's timestamps."""
    shown = pictures_of(path)
    lit = [picture[len(picture) // 10, picture.shape[1] // 2].min() > 150 for _, picture in shown]
    return [time for (time, _), now, before in zip(shown[1:], lit[1:], lit, strict=False) if now and not before]


def beeps_in(path):
    with av.open(str(path)) as movie:
        frames = list(movie.decode(audio=0))
    samples = np.concatenate([frame.to_ndarray()[0] for frame in frames])
    loud = frames[0].time + np.flatnonzero(np.abs(samples) > 0.06) / frames[0].sample_rate
    return loud[np.diff(loud, prepend=0) > 0.03].tolist()


def expected(start, end):
    return [time - start for time in FLASHES if start < time < end]
