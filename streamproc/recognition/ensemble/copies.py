"""Varied copies of training faces. They stand in for the paper's 40 video frames of each person in each view."""

from collections.abc import Sequence

import cv2
import numpy as np

from streamproc.choice import Features
from streamproc.recognition.ensemble.eigenfaces import Eigenfaces
from streamproc.recognition.evidence import unit
from streamproc.settings import ensemble as settings
from streamproc.vision.face import Floats


def varied_coefficients(
    features: Features, faces: Floats, spaces: Sequence[Eigenfaces], copies: int, rng: np.random.Generator
) -> Floats:
    """(views, copies x n, eigenfaces): the n faces in every view's eigenspace, then each round of copies."""

    def projected(some: Floats) -> Floats:
        return np.stack([space.coefficients(some) for space in spaces])

    plain = projected(faces)
    varied = (projected(warped(faces, rng)) if features == "pixels" else noisy(plain, rng) for _ in range(copies - 1))
    return np.concatenate([plain, *varied], axis=1)


def noisy(coefficients: Floats, rng: np.random.Generator) -> Floats:
    """Each face fades, as in a poor picture, and moves by a part of the difference between two others."""
    towards, away = (coefficients[:, rng.permutation(coefficients.shape[1])] for _ in range(2))
    kept = rng.uniform(settings.LEAST_KEPT, 1, (coefficients.shape[1], 1)).astype(np.float32)
    return np.asarray(kept * coefficients + settings.NOISE * (towards - away))


def warped(pixels: Floats, rng: np.random.Generator) -> Floats:
    """(n, 1350) `pixels`, each shifted and bent a little, as by a nod or by other landmarks."""
    height, width = settings.CROP_HEIGHT_PX, settings.CROP_WIDTH_PX
    places = np.dstack(np.meshgrid(np.arange(width), np.arange(height))).astype(np.float32)
    moves = rng.normal(0, settings.WARP_PX, (len(pixels), *settings.WARP_GRID, 2))
    moves += rng.normal(0, settings.SHIFT_PX, (len(pixels), 1, 1, 2))
    copies = np.empty_like(pixels)
    for row, move in enumerate(moves.astype(np.float32)):
        x, y = cv2.split(places + cv2.resize(move, (width, height), interpolation=cv2.INTER_CUBIC))
        face = pixels[row].reshape(height, width)
        copies[row] = cv2.remap(face, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE).ravel()
    return unit(copies - copies.mean(1, keepdims=True))
