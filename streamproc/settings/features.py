"""The numbers of the handmade features, and of direct matching on them. docs/features.md gives the methods."""

# Alignment. The origin is between the eyes, and the unit is the distance from there to the mouth.

FACE_PX = 200
"""The side of an aligned face, as in Kafai et al."""
TEMPLATES = {
    # yaw: half the eyes' distance, the nose's x, the nose's y, half the mouth's width
    0: (0.55, 0.00, 0.56, 0.49),
    15: (0.52, 0.10, 0.55, 0.46),
    30: (0.47, 0.19, 0.54, 0.40),
    45: (0.40, 0.28, 0.52, 0.34),
    60: (0.33, 0.35, 0.51, 0.29),
    75: (0.26, 0.39, 0.50, 0.24),
    90: (0.17, 0.44, 0.50, 0.15),
}
"""The detector's mean landmarks on the tuning people, by estimated yaw."""
WINDOW_LEFT_BY_YAW = (0, 45, 90), (-1.0, -1.2, -1.4)
WINDOW_RIGHT_BY_YAW = (0, 45, 90), (1.0, 0.7, 0.5)
WINDOW_TOP, WINDOW_BOTTOM = -1.15, 1.75
"""What an aligned face shows, when the nose points right: hairline to chin, and little background."""
DITHER_LEVELS = 8, 12
"""The range of a fixed noise that is added to it. A black or burnt-out area would otherwise put all its
pixels in one bin, which outweighs the face; and gamma correction would magnify the grain of the shadows."""
DITHERED_HIGHLIGHT_LEVEL = 128
"""A face whose highlights are darker is first raised to this, or the noise would make dark faces look alike."""

# Tan-Triggs normalisation, with its authors' defaults

GAMMA = 0.2
INNER_SIGMA_PX, OUTER_SIGMA_PX = 1.0, 2.0
CONTRAST_EXPONENT, CONTRAST_LIMIT = 0.1, 10.0
"""Their alpha and tau."""

# Features. A grid is the number of square regions along each side.

LBP_GRID = 10
"""As in Kafai et al."""
REDUCED_FACE_PX = 100
"""Gabor filters and patch codes were designed for faces of about this size, and cost a quarter on them."""
GABOR_SCALES, GABOR_ORIENTATIONS = 5, 8
GABOR_SHORTEST_WAVE_PX, GABOR_SCALE_STEP, GABOR_SIGMA_WAVES = 4.0, 2**0.5, 1.0
"""The usual bank for faces: k_max = pi / 2, f = sqrt(2), sigma = 2 pi."""
GABOR_MARGIN_PX = 14
"""The mirrored border around the face. It brings the side to 128, at which the FFT is quick."""
LGBP_GRID = 5
"""The finest that keeps a descriptor under 60,000 values."""
PATCH_PX, RING_PATCHES = 3, 8
PATCH_TOLERANCE = 0.01
"""Wolf et al.'s tau, in squared normalised levels: it keeps the code of a flat area steady."""
TPLBP_RADIUS_PX, TPLBP_STEP, TPLBP_GRID = 2, 5, 5
FPLBP_RADII_PX, FPLBP_STEP, FPLBP_GRID = (4, 5), 1, 10
"""A step is their alpha: how far along the ring a patch's partner lies."""
GABOR_GRID = 10
LGTF_WEIGHTS = 0.63, 0.56, 0.40, 0.35
"""Of LBP, Gabor, TPLBP and FPLBP: inverse to how much each varies among the tuning people's photos."""

# Direct matching. Scores are cosines, whose range differs widely from one feature to the next.

THRESHOLDS = {
    # features: the threshold for one sample, its rise per log of the gallery's samples, the margin over the runner-up
    "lbp": (0.871, 0.0057, 0.013),
    "lgbp": (0.589, 0.011, 0.016),
    "fplbp": (0.76, 0.0135, 0.028),
    "lgtf": (0.911, 0.0033, 0.007),
    "pixels": (0.784, 0.03, 0.088),
}
"""At most 0.5% of the tuning strangers' photos pass, and the margin is a stranger's median lead among three people.

Fit them again when a feature changes: `python3 dev.py bench features-calibration`.
"""
