"""The features as their definitions read: pixel by pixel, in double precision, with the numbers written out."""

import cmath
import math

import numpy as np
from scipy.signal import convolve2d

UNIFORM = [code for code in range(256) if sum(code >> i & 1 != code >> (i + 1) % 8 & 1 for i in range(8)) <= 2]


def between_pixels(image, x, y):
    """Bilinear, and zero beyond the image."""
    return sum(
        (1 - abs(x - column)) * (1 - abs(y - row)) * float(image[row][column])
        for row in (math.floor(y), math.floor(y) + 1)
        for column in (math.floor(x), math.floor(x) + 1)
        if 0 <= row < len(image) and 0 <= column < len(image[0])
    )


def lbp_bins(image):
    circle = [(round(math.cos(p * math.pi / 4), 12), -round(math.sin(p * math.pi / 4), 12)) for p in range(8)]
    bins, pixels = np.zeros(image.shape, int), image.tolist()
    for y, x in np.ndindex(image.shape):
        code = sum(2**p for p, (dx, dy) in enumerate(circle) if between_pixels(pixels, x + dx, y + dy) >= pixels[y][x])
        bins[y, x] = UNIFORM.index(code) if code in UNIFORM else 58
    return bins


def regions(image, side):
    return [image[y : y + side, x : x + side] for y in range(0, len(image), side) for x in range(0, len(image), side)]


def histograms(codes, bins, side):
    return np.array([np.mean(region == code) for region in regions(codes, side) for code in range(bins)])


def gabor_magnitude(image, scale, orientation):
    """By convolution. The image is mirrored for 14 pixels, and beyond that it repeats."""
    k, sigma = cmath.rect(math.pi / 2 / math.sqrt(2) ** scale, math.pi * orientation / 8), 2 * math.pi
    reach = min(math.ceil(4.5 * sigma / abs(k)), len(image) // 2 + 13)
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    envelope = abs(k) ** 2 / sigma**2 * np.exp(-(abs(k) ** 2) * (x**2 + y**2) / (2 * sigma**2))
    kernel = envelope * (np.exp(1j * (k.real * x + k.imag * y)) - math.exp(-(sigma**2) / 2))
    surrounded = np.pad(np.pad(image.astype(float), 14, "reflect"), reach, "wrap")[14:-14, 14:-14]
    return np.abs(convolve2d(surrounded, kernel, "valid"))


def _patch_codes(image, bits):
    padded, codes = np.pad(image.astype(float), 6, "reflect"), np.zeros(image.shape, int)
    for y, x in np.ndindex(image.shape):

        def patch(radius, i, y=y + 6, x=x + 6):
            row, column = y - round(radius * math.cos(i * math.pi / 4)), x + round(radius * math.sin(i * math.pi / 4))
            return padded[row - 1 : row + 2, column - 1 : column + 2]

        codes[y, x] = sum(2**i for i, difference in enumerate(bits(patch)) if difference >= 0.01)
    return codes


def _d(a, b):
    return ((a - b) ** 2).sum()


def tplbp_codes(image):
    return _patch_codes(image, lambda c: [_d(c(2, i), c(0, 0)) - _d(c(2, i + 5), c(0, 0)) for i in range(8)])


def fplbp_codes(image):
    return _patch_codes(image, lambda c: [_d(c(4, i), c(5, i + 1)) - _d(c(4, i + 4), c(5, i + 5)) for i in range(4)])
