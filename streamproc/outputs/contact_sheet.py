"""Contact sheets: many faces on one picture, each with a caption."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from streamproc.geometry import Box
from streamproc.media.frame import Frame, Image

_SIDE, _CAPTION_HEIGHT, _GAP, _COLUMNS = 192, 40, 6, 8


class Tile(NamedTuple):
    face: Image
    caption: tuple[str, str]

    @classmethod
    def of(cls, frame: Frame, face: Box, caption: tuple[str, str]) -> "Tile":
        side = min(face.size * 2, frame.width, frame.height)
        area = Box.around(face.centre, side, side)
        x, y = np.clip(area[:2], 0, (frame.width - side, frame.height - side))
        return cls(frame.region(Box(x, y, side, side), _SIDE, _SIDE), caption)


def contact_sheet(tiles: Sequence[Tile]) -> Image:
    columns = min(_COLUMNS, len(tiles))
    rows = -(-len(tiles) // columns)
    width, height = _SIDE + _GAP, _SIDE + _CAPTION_HEIGHT + _GAP
    sheet = np.full((rows * height + _GAP, columns * width + _GAP, 3), 30, np.uint8)
    font = cv2.FontFace("uni")
    for number, tile in enumerate(tiles):
        x, y = _GAP + number % columns * width, _GAP + number // columns * height
        sheet[y : y + _SIDE, x : x + _SIDE] = tile.face
        strip = sheet[y + _SIDE : y + _SIDE + _CAPTION_HEIGHT, x : x + _SIDE]
        for line, text in enumerate(tile.caption):
            cv2.putText(strip, text, (0, 16 + 18 * line), (235,) * 3, font, 13)
    return sheet
