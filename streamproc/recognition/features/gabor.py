"""The magnitudes of a bank of Gabor wavelets."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import fft

from streamproc.settings import features as settings
from streamproc.vision.face import Floats


def magnitudes(image: Floats) -> Floats:
    """(side, side) to (40, side, side): the finest scale's eight orientations first."""
    margin = settings.GABOR_MARGIN_PX
    padded = np.pad(image, margin, "reflect")
    responses = fft.ifft2(fft.fft2(padded) * _spectra(len(padded)), overwrite_x=True)
    inside: Floats = np.abs(responses[:, margin:-margin, margin:-margin])
    return inside


def pooled(image: Floats) -> Floats:
    """(4000,): the mean of each magnitude in each region."""
    grid, region = settings.GABOR_GRID, len(image) // settings.GABOR_GRID
    means: Floats = magnitudes(image).reshape(-1, grid, region, grid, region).mean(2).mean(3).ravel()
    return means


def wavelet(side: int, scale: int, orientation: int) -> NDArray[np.complex128]:
    """(side, side), centred on the first pixel: a plane wave, less its mean, under a Gaussian."""
    y, x = np.meshgrid(*[fft.fftfreq(side, 1 / side)] * 2, indexing="ij")
    k = 2 * np.pi / (settings.GABOR_SHORTEST_WAVE_PX * settings.GABOR_SCALE_STEP**scale)
    sigma, angle = 2 * np.pi * settings.GABOR_SIGMA_WAVES, np.pi * orientation / settings.GABOR_ORIENTATIONS
    envelope = (k / sigma) ** 2 * np.exp(-((k / sigma) ** 2) * (x**2 + y**2) / 2)
    wave = np.exp(1j * k * (x * np.cos(angle) + y * np.sin(angle))) - np.exp(-(sigma**2) / 2)
    return np.asarray(envelope * wave)


@cache
def _spectra(side: int) -> Floats:
    """(40, side, side). A wavelet's real part is even and its imaginary part odd, so its spectrum is real."""
    bank = [wavelet(side, *which) for which in np.ndindex(settings.GABOR_SCALES, settings.GABOR_ORIENTATIONS)]
    return np.asarray(fft.fft2(bank).real, np.float32)
