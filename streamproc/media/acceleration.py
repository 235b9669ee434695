"""Decoding on a graphics device. A codec that the device lacks is decoded in software."""

import av
from av.codec.hwaccel import HWAccel, hwdevices_available

from streamproc.errors import DeviceError, UsageError


def accelerator(decoder: str | None) -> HWAccel | None:
    """`decoder` is FFmpeg's name for a kind of device, as in `cuda`, or that and which one, as in `cuda:1`."""
    if not decoder:
        return None
    kind, _, device = decoder.partition(":")
    return HWAccel(kind, device or None)


def check_decoder(decoder: str) -> None:
    if decoder.partition(":")[0] not in (kinds := hwdevices_available()):
        raise UsageError(f"There is no decoder {decoder!r}. This build of PyAV has: {', '.join(kinds) or 'none'}.")
    try:
        works = av.CodecContext.create("h264", "r", accelerator(decoder)).is_hwaccel
    except (av.FFmpegError, ValueError):
        works = False
    if not works:
        raise DeviceError(
            f"The decoder {decoder!r} has no device here that decodes H.264. Check its driver and its number, "
            "or remove the setting `decoder` (STREAMPROC_DECODER) to decode in software."
        )
