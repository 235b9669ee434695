"""Connecting to a camera, or playing a file as one. FFmpeg's errors hold the URL, so none leaves this module."""

import errno
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import av
from av.container import InputContainer

from streamproc.addresses import Address
from streamproc.errors import MediaError
from streamproc.media.clock import Clock
from streamproc.media.container import frame_rate, has_loose_timestamps, main_stream, open_video
from streamproc.media.packets import Packets
from streamproc.media.stretches import is_jump
from streamproc.settings import live

_RTSP = {"protocol_whitelist": "tcp,udp,rtp,tls", "format_whitelist": "rtsp", "allowed_media_types": "video"}
# No playlist format: it would have FFmpeg open whatever the server names.
_HTTP = {"protocol_whitelist": "http,https,tcp,tls", "format_whitelist": "mpjpeg,mjpeg,jpeg_pipe,flv,mpegts"}
# FFmpeg would otherwise hold back seconds of video, to learn its frame rate.
_NO_WAITING = {"fpsprobesize": "0", "analyzeduration": "500000"}
_UNREACHABLE = "cannot be reached; check its address, and that it is on"
_CAUSES = {
    errno.ECONNREFUSED: "refuses the connection; check its port, and that RTSP is turned on",
    errno.EHOSTUNREACH: _UNREACHABLE,
    errno.ENETUNREACH: _UNREACHABLE,
}
ENDED = "closed the connection"


class LoginError(MediaError):
    """The camera refuses the user name or the password."""


class Stream(NamedTuple):
    """One connection. Its decoder outlives it, and may be used by another thread."""

    decoder: av.VideoCodecContext
    rate: float
    bit_rate: int
    """0 if unknown."""
    packets: Iterator["av.Packet[Any]"]
    """As they arrive. Each one's `pts` is Unix time, in milliseconds."""


@contextmanager
def connect(address: Address, transport: str, certificate: Path | None) -> Iterator[Stream]:
    """Raises `MediaError`, whose message follows the words "the camera"."""
    options = _NO_WAITING | (_RTSP | {"rtsp_transport": transport} if address.scheme.startswith("rtsp") else _HTTP)
    # Cameras sign their own certificates, so one can be checked only if the user has a copy.
    options |= {"tls_verify": "1", "ca_file": str(certificate)} if certificate else {"tls_verify": "0"}
    try:
        with _logged_in(address, options) as container:
            stream = main_stream(container)
            rate = float(stream.average_rate or frame_rate(stream))
            yield Stream(stream.codec_context, rate, 0, _on_arrival(container, stream))
    except av.FFmpegError as error:
        raise MediaError(_cause(error, address, certificate)) from None


@contextmanager
def play(path: Path) -> Iterator[Stream]:
    with open_video(path) as (container, stream):
        rate = float(frame_rate(stream))
        bit_rate = stream.bit_rate or container.bit_rate or 0
        yield Stream(stream.codec_context, rate, bit_rate, _in_real_time(container, stream, rate))


def _logged_in(address: Address, options: dict[str, str]) -> InputContainer:
    for url in address.urls():
        try:
            timeout = live.OPEN_TIMEOUT_S, live.READ_TIMEOUT_S
            return av.open(url, container_options=options, timeout=timeout, metadata_errors="replace")
        except (av.error.HTTPUnauthorizedError, av.error.HTTPForbiddenError):
            continue
    if address.passwords:
        raise LoginError("refuses the login; check the user name and the password")
    raise LoginError("needs a user name and a password; write its URL as rtsp://user:password@host/path")


def _cause(error: av.FFmpegError, address: Address, certificate: Path | None) -> str:
    if isinstance(error, av.error.ExitError | TimeoutError):
        return "does not answer, or has frozen"
    if isinstance(error, av.error.HTTPNotFoundError):
        return "has no stream at that path; check the end of its URL"
    if isinstance(error, EOFError | ConnectionResetError | BrokenPipeError):
        return ENDED
    if error.errno == errno.EIO:
        secure = f", or its TLS fails{' or does not match the certificate' if certificate else ''}"
        return f"cannot be found by its host's name{secure if address.scheme.endswith('s') else ''}"
    return _CAUSES.get(error.errno or 0, f"gives no video that can be read ({error.strerror}); check its URL")


def _on_arrival(container: InputContainer, stream: av.VideoStream) -> Iterator["av.Packet[Any]"]:
    # Motion JPEG over HTTP has no timestamps, and FFmpeg makes some up.
    clock, stamped = Clock(), "jpeg" not in container.format.name
    for packet in container.demux(stream):
        if packet.size:
            stamp = float(packet.pts * packet.time_base) if stamped and packet.pts is not None else None
            yield _stamped(packet, clock.time_of(stamp, time.time()))


def _in_real_time(container: InputContainer, stream: av.VideoStream, rate: float) -> Iterator["av.Packet[Any]"]:
    began, first, previous = time.time(), None, -1 / rate
    # Formats without timestamps of display give each picture the time of its packet.
    for packet in Packets(container, stream):
        stamp = next((float(ts * packet.time_base) for ts in (packet.pts, packet.dts) if ts is not None), None)
        if stamp is not None and (
            first is None or (has_loose_timestamps(container) and is_jump(previous, stamp - first))
        ):
            first = stamp - previous - 1 / rate
        previous = previous + 1 / rate if stamp is None or first is None else stamp - first
        time.sleep(max(0.0, began + previous - time.time()))
        yield _stamped(packet, began + previous)


def _stamped(packet: "av.Packet[Any]", at: float) -> "av.Packet[Any]":
    packet.pts, packet.dts = round(at * 1000), None
    return packet
