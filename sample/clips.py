"""Composing clips in which it is known exactly who is where, and when."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import av
import cv2
import numpy as np

SIZE = 640, 360


@dataclass(frozen=True)
class Visit:
    """A head that glides from `first` to `last`, given as shares of the frame's width and height."""

    head: np.ndarray
    start: float
    end: float
    first: tuple[float, float] = (0.5, 0.5)
    last: tuple[float, float] | None = None
    height: float = 0.45

    def draw(self, frame: np.ndarray, time: float) -> None:
        if not self.start <= time < self.end:
            return
        progress = (time - self.start) / (self.end - self.start)
        centre = np.add(self.first, progress * np.subtract(self.last or self.first, self.first)) * frame.shape[1::-1]
        side = round(self.height * min(frame.shape[:2]))
        left, top = np.clip(centre - side / 2, 0, np.subtract(frame.shape[1::-1], side)).astype(int)
        sway = cv2.getRotationMatrix2D((side / 2, side / 2), 6 * np.sin(2 * time), 1)
        head = cv2.resize(self.head, (side, side), interpolation=cv2.INTER_AREA)
        head = cv2.warpAffine(head, sway, (side, side), borderMode=cv2.BORDER_REPLICATE)
        axis = np.linspace(-1, 1, side, dtype=np.float32)
        opacity = np.clip(6 - 6 * np.hypot(axis[:, None], 1.15 * axis), 0, 1)
        area = frame[top : top + side, left : left + side]
        area[:] = cv2.blendLinear(head, area, opacity, 1 - opacity)


@cache
def backdrop(seed: int, size: tuple[int, int] = SIZE) -> np.ndarray:
    """Soft patches of colour; each seed is another place."""
    patches = np.random.default_rng(seed).integers(20, 235, (9, 16, 3), np.uint8)
    return cv2.resize(patches, size, interpolation=cv2.INTER_CUBIC)


def frames(
    visits: Sequence[Visit],
    seconds: float,
    rate: int = 25,
    size: tuple[int, int] = SIZE,
    place: Callable[[float], int] = lambda time: 0,
) -> Iterator[np.ndarray]:
    """`place` gives the backdrop at each time: where it changes, there is a cut."""
    for number in range(round(seconds * rate)):
        frame = backdrop(place(number / rate), size).copy()
        for visit in visits:
            visit.draw(frame, number / rate)
        yield frame


def encode(
    path: Path,
    pictures: Iterable[np.ndarray],
    rate: int = 25,
    codec: str = "libx264",
    prepare: Callable[[av.VideoStream], object] = lambda stream: None,
    times: Callable[[int], int] = lambda number: number,
    **container_options: str,
) -> Path:
    """`prepare` may adjust the stream; `times` gives each frame's timestamp, in frames."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(str(path), "w", options=container_options) as container:
        stream = container.add_stream(codec, rate, options={"preset": "veryfast"} if codec == "libx264" else {})
        stream.codec_context.gop_size = 2 * rate
        for number, picture in enumerate(pictures):
            if not number:
                stream.height, stream.width = picture.shape[:2]
                prepare(stream)
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(picture), format="bgr24")
            frame.pts = times(number)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path
