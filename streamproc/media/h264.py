"""Noticing that an H.264 stream has lost a whole picture, which FFmpeg conceals without a word.

The pictures after it are smeared, and a face that has left may stay in them. Each slice header
counts the reference pictures so far (ITU-T H.264, 7.3.2.1.1 and 7.4.3), so a loss shows as a gap.
"""

from contextlib import suppress

_START_CODE = b"\0\0\1"
_SLICE, _IDR_SLICE, _SEQUENCE_PARAMETERS = 1, 5, 7
_HIGH_PROFILES = frozenset({44, 83, 86, 100, 110, 118, 122, 128, 134, 135, 138, 139, 244})
_HEADER_BYTES, _SEARCHED_BYTES = 256, 4096


class FrameNumbers:
    """For streams with start codes, as RTSP gives them."""

    def __init__(self, extradata: bytes) -> None:
        self._width: int | None = None
        self._previous: int | None = None
        self.follows(extradata)

    def follows(self, packet: bytes | memoryview) -> bool:
        """False if a picture that this one may build on is missing."""
        for unit in bytes(packet[:_SEARCHED_BYTES]).split(_START_CODE)[1:]:
            with suppress(ValueError, IndexError):
                kind, is_reference = unit[0] & 0x1F, bool(unit[0] & 0x60)
                if kind == _SEQUENCE_PARAMETERS:
                    self._width = _frame_number_width(_Bits(unit))
                elif kind in (_SLICE, _IDR_SLICE) and self._width:
                    return self._is_next(_frame_number(_Bits(unit), self._width), is_reference) or kind == _IDR_SLICE
        return True

    def _is_next(self, number: int, is_reference: bool) -> bool:
        assert self._width
        step = 0 if self._previous is None else (number - self._previous) % 2**self._width
        self._previous = number if is_reference or not step else number - 1
        return step <= 1


class _Bits:
    """Raises `ValueError` or `IndexError` past the end."""

    def __init__(self, unit: bytes) -> None:
        payload = unit[1:_HEADER_BYTES].replace(b"\0\0\3", b"\0\0")
        self._bits, self._at = f"{int.from_bytes(payload):0{8 * len(payload)}b}", 0

    def fixed(self, width: int) -> int:
        self._at += width
        return int(self._bits[self._at - width : self._at], 2)

    def golomb(self) -> int:
        zeros = self._bits.index("1", self._at) - self._at
        return self.fixed(2 * zeros + 1) - 1


def _frame_number(bits: _Bits, width: int) -> int:
    for _ in ("first macroblock", "slice type", "parameter set"):
        bits.golomb()
    return bits.fixed(width)


def _frame_number_width(bits: _Bits) -> int | None:
    """None for the forms that cameras do not use, and for a stream that declares gaps."""
    profile = bits.fixed(24) >> 16
    bits.golomb()
    if profile in _HIGH_PROFILES:
        chroma_format, *_ = (bits.golomb() for _ in ("chroma format", "luma depth", "chroma depth"))
        if chroma_format == 3:
            return None
        if bits.fixed(2) & 1:
            _skip_scaling_lists(bits)
    width, order_type = bits.golomb() + 4, bits.golomb()
    if order_type == 1 or width > 16:
        return None
    for _ in range(2 if order_type == 0 else 1):
        bits.golomb()
    return None if bits.fixed(1) else width


def _skip_scaling_lists(bits: _Bits) -> None:
    for length in (16,) * 6 + (64,) * 2:
        scale = 8
        for _ in range(length if bits.fixed(1) else 0):
            code = bits.golomb()
            if not (scale := (scale + ((code + 1) // 2 if code % 2 else -code // 2)) % 256):
                break
