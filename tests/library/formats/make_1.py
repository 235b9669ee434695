"""Makes `1.tar.xz`: a library as release 0.1.0 wrote it, with its videos and what that release's `find` said.

Run it with the `streamproc` and `sample` of commit 9267522 first on `PYTHONPATH`. Every face is one of the two
public-domain portraits of `sample/`.
"""

import contextlib
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import cv2

from sample.clips import Visit, encode, frames
from sample.portraits import eileen, grace
from streamproc import Library
from streamproc.library.database import FORMAT_VERSION

HOME = Path("/tmp/format-1")


def photo(name, image):
    (path := HOME / name).parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(path), cv2.resize(image, (160, 160), interpolation=cv2.INTER_AREA))
    return path


def video(name, visits, seconds):
    def shrink(stream):
        stream.options |= {"crf": "32"}
        stream.codec_context.gop_size = 50

    return encode(HOME / "videos" / name, frames(visits, seconds, rate=5, size=(320, 180)), rate=5, prepare=shrink)


def interrupt(progress):
    if progress.video_seconds:
        raise KeyboardInterrupt


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


assert FORMAT_VERSION == 1
HOME.mkdir()
library = Library(HOME / "library")
pair = [Visit(grace().head, 0, 2, (0.25, 0.5), height=0.7), Visit(eileen().head, 1, 3, (0.75, 0.5), height=0.7)]
library.enroll("Grace", photo("people/Grace/1.jpg", grace().head))
library.enroll("Ada", photo("people/Ada/1.jpg", eileen().head[:, ::-1]))
library.index(video("2019-07-14 picnic.mp4", pair, 4))
library.forget("Ada")
library.enroll("Zoë", photo("people/Zoë/1.jpg", eileen().head))
library.index(photo("videos/IMG_20050102_090000.jpg", eileen().photo[:260, 94:354]))
# A reference person must resemble nobody enrolled: half of each face will do.
halves = [cv2.resize(portrait.head, (160, 160), interpolation=cv2.INTER_AREA) for portrait in (grace(), eileen())]
photo("reference/Nobody/1.jpg", cv2.GaussianBlur(cv2.addWeighted(halves[0], 0.5, halves[1], 0.5, 0), (0, 0), 3))
print(library.build_reference(HOME / "reference"))
visits = [Visit(grace().head, 2, 4, height=0.7), Visit(eileen().head, 50, 52, height=0.7)]
with contextlib.suppress(KeyboardInterrupt):
    library.index(video("2020-01-01 walk.mp4", visits, 60), jobs=1, on_progress=interrupt)
find = [sys.executable, "-m", "streamproc", "find", "--json", "--data", library.folder]
(HOME / "found.json").write_bytes(subprocess.check_output(find, cwd=HOME, env={"TZ": "UTC", "PYTHONPATH": sys.path[1]}))
with tarfile.open(Path(__file__).with_name("1.tar.xz"), "w:xz") as archive:
    for name in ("library", "people", "videos", "found.json"):
        archive.add(HOME / name, name, filter=anonymous)
shutil.rmtree(HOME)
