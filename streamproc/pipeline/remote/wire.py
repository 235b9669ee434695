"""Messages as MessagePack: plain data, checked against its type as it is read. Nothing is ever unpickled."""

import os
from pathlib import Path
from typing import Any, TypeVar, get_origin

import msgspec
import numpy as np

from streamproc.vision.track import Track

Value = TypeVar("Value")

_DESCRIPTOR, _LANDMARKS = (128,), (5, 2)


class MalformedError(Exception):
    """Its text does not quote the message."""


def pack(value: object) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=_to_plain)


def unpack(packed: object, kind: type[Value]) -> Value:
    try:
        return msgspec.msgpack.decode(packed, type=kind, dec_hook=_from_plain)  # type: ignore[call-overload, no-any-return]
    except (msgspec.DecodeError, TypeError, ValueError, RecursionError):
        raise MalformedError(f"it is not a valid {kind.__name__}") from None


def check_track(track: Track) -> None:
    """Raises `ValueError` for one that would spoil the library."""
    times = [track.start, track.end, *(waypoint.time for waypoint in track.path), *(crop.time for crop in track.crops)]
    if not (track.crops and track.path and all(0 <= time < 2**33 for time in times)):
        raise ValueError("a track lacks crops, a path or true times")
    for crop in track.crops:
        shapes = crop.descriptor.shape, crop.face.landmarks.shape
        if shapes != (_DESCRIPTOR, _LANDMARKS) or crop.descriptor.dtype != np.float32:
            raise ValueError("a crop's arrays are malformed")
        if not np.isfinite([crop.yaw, crop.quality, *crop.face.box, *crop.descriptor]).all() or crop.face.box.area <= 0:
            raise ValueError("a crop's numbers are malformed")


class RqSerializer:
    """For RQ's own fields, in place of pickle."""

    dumps = staticmethod(pack)

    @staticmethod
    def loads(packed: bytes) -> Any:
        return msgspec.msgpack.decode(packed)


def _to_plain(value: object) -> object:
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, value.tobytes()
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Path):
        return os.fsencode(value)
    raise NotImplementedError(type(value))


def _from_plain(kind: Any, plain: Any) -> object:
    if kind is Path:
        return Path(os.fsdecode(plain))
    if (get_origin(kind) or kind) is np.ndarray:
        dtype, shape, content = plain
        return np.frombuffer(content, dtype).reshape(shape)
    raise NotImplementedError(kind)
