"""Cameras for tests and benchmarks: a real RTSP server, fed with scenes that the test switches between."""

import hashlib
import io
import json
import subprocess
import threading
import time
from base64 import b64encode
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import count

import av

from sample.clips import SIZE, Visit, frames
from sample.portraits import eileen, grace
from tests.programs import Server, free_port, program

RATE = 10


@cache
def scene(who=None, codec="libx264", size=SIZE, height=0.45):
    """One second, and one group of pictures, as a raw stream. `who` is grace, eileen or nobody."""
    visits = [Visit({"grace": grace, "eileen": eileen}[who]().head, 0, 1, height=height)] if who else []
    options = {"preset": "veryfast", "tune": "zerolatency", "x265-params": "log-level=none"}
    with av.open(raw := io.BytesIO(), "w", {"libx264": "h264", "libx265": "hevc"}[codec]) as container:
        stream = container.add_stream(codec, RATE, options=options, width=size[0], height=size[1])
        for picture in frames(visits, 1, RATE, size):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="bgr24")))
        container.mux(stream.encode())
    return raw.getvalue()


class RtspServer(Server):
    """mediamtx. Anyone may publish; with a password, only `viewer` may watch. `paths` loop a file each."""

    def __init__(self, folder, password=None, tls=False, udp=False, paths=None):
        self.tls_port, port, self.certificate = free_port(), free_port(), folder / "server.crt"
        viewer = {"user": "any"}
        if password:
            viewer = {
                "user": "viewer",
                "pass": "sha256:" + b64encode(hashlib.sha256(password.encode()).digest()).decode(),
            }
        looped = {name: {"alwaysAvailable": True, "alwaysAvailableFile": str(f)} for name, f in (paths or {}).items()}
        settings = dict.fromkeys(["rtmp", "hls", "webrtc", "srt"], False) | {
            "rtspAddress": f"127.0.0.1:{port}",
            "rtspTransports": ["tcp"],
            "authInternalUsers": [
                {"user": "any", "permissions": [{"action": "publish"}]},
                viewer | {"permissions": [{"action": "read"}]},
            ],
            "paths": looped | {"all_others": {}},
        }
        if udp:
            rtp = free_port() // 2 * 2
            settings |= {"rtspTransports": ["tcp", "udp"]}
            settings |= {"rtpAddress": f"127.0.0.1:{rtp}", "rtcpAddress": f"127.0.0.1:{rtp + 1}"}
        if tls:
            make_certificate(self.certificate, folder / "server.key")
            settings |= {"rtspEncryption": "optional", "rtspsAddress": f"127.0.0.1:{self.tls_port}"}
        (folder / f"{port}.yml").write_text(json.dumps(settings))
        super().__init__(port, "mediamtx", folder / f"{port}.yml", folder=folder)

    def url(self, path="door", login=""):
        return f"rtsp://{login}127.0.0.1:{self.port}/{path}"


def make_certificate(certificate, key):
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost"
    command = [program("openssl"), *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)


class Camera:
    """Publishes `scene` again and again, in real time, and connects again when the server is back.

    `tamper` gets each packet's place in its group and its bytes, and gives the bytes to send, or None.
    `jump` is added to the timestamps, in seconds.
    """

    def __init__(self, url, first_scene=None):
        self._url, self.scene = url, first_scene or scene()
        self.tamper, self.jump = lambda place, data: data, 0.0
        self.groups = 0
        self.shown = {}
        """When each scene last came on the air."""
        self._stop, self._thread = threading.Event(), threading.Thread(target=self._run, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stop.set()
        self._thread.join()

    def _run(self):
        while not self._stop.is_set():
            with suppress(av.FFmpegError):
                self._publish()
            self._stop.wait(0.2)

    def _publish(self):
        options = {"rtsp_transport": "tcp", "timeout": "3000000"}
        with av.open(self._url, "w", "rtsp", container_options=options) as output:
            with av.open(io.BytesIO(self.scene)) as first:
                stream = output.add_stream_from_template(first.streams.video[0], opaque=True)
            began, numbers, previous = time.monotonic(), count(), None
            while not self._stop.is_set():
                current = self.scene
                for place, data in enumerate(_packets(current)):
                    number = next(numbers)
                    time.sleep(max(0, began + number / RATE - time.monotonic()))
                    if current is not previous:
                        self.shown[current], previous = time.time(), current
                    if (data := self.tamper(place, data)) is not None:
                        packet = av.Packet(data)
                        packet.stream, packet.time_base, packet.is_keyframe = stream, Fraction(1, RATE), not place
                        packet.pts = packet.dts = number + round(self.jump * RATE)
                        output.mux(packet)
                self.groups += 1


@cache
def _packets(raw):
    with av.open(io.BytesIO(raw)) as container:
        return [bytes(packet) for packet in container.demux() if packet.size]
