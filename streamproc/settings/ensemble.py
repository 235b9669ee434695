"""The numbers of the view-specific ensemble (Huang et al., 2000). docs/papers.md gives the method."""

# The eye-based crop

CROP_HEIGHT_PX, CROP_WIDTH_PX = 45, 30
"""The paper's."""
EYE_WEIGHT_BY_YAW = (35, 60), (0.5, 0.0)
"""The eyes' part in the crop's scale and roll; the line to the mouth gives the rest. In profile one eye is hidden."""
EYE_SPAN_PER_MOUTH_DROP = 1.07
"""A frontal face's distance between the eyes over that from the eyes to the mouth, in Pointing'04's people 1 to 8."""
PADDING_LEVEL, PADDING_RINGING_PX = 12, 2
"""Outer rows and columns no brighter than this lie outside the frame. JPEG darkens this many more."""
LIGHTING_SIGMA_PX = 12.0
"""Brightness and contrast are evened out over this distance."""
LEAST_CONTRAST = 3.0
"""In grey levels. It keeps the noise of a flat area small."""

# Views

VIEWS = {
    "paper": ((-30, -20, -10, 0), 10),
    "seven": ((-30, -20, -10, 0, 10, 20, 30), 10),
    "wide": ((-90, -60, -30, 0, 30, 60, 90), 30),
}
"""The centres of the bins, and their width, in degrees of yaw."""
LEAST_SAMPLES = 5
"""Of each person, in the views that are trained: one clip of a turning head can give as many."""

# Training

EIGENFACES = 20
"""For each view, as in the paper. A view needs as many reference faces."""
HIDDEN_UNITS, PAPER_OUTPUTS = 15, (6, 24)
"""The paper's, in the first layer and the second. With more outputs, the hidden units grow in proportion."""
REJECTION_SHARE = 1 / 3
"""The rejection class's weight, however large the reference set: the paper's 100 of 300 images."""
REJECTED_PER_VIEW = 150
"""A larger reference set is thinned to this, which bounds the time and the memory."""
FACES_PER_VIEW = 800
"""Varied copies bring a view's training set to about this size. The paper has 300 video frames."""
SHIFT_PX, WARP_PX, WARP_GRID = 0.9, 1.0, (4, 3)
"""A copy of `pixels` moves as a whole by the first, and at each point of the grid by the second: deviations."""
LEAST_KEPT, NOISE = 0.3, 0.15
"""A copy of other features keeps at least the first part of itself, and gains the second of a random difference."""
WEIGHT_DECAY = 0.002, 0.003
"""For each training face, in the first layer and the second."""
ITERATIONS = 60
"""Of L-BFGS. More gain nothing."""
SEED = 0

# Deciding

NAMING_SHARE = 0.5
"""A person needs this share of the second layer's output: more than everyone else and rejection together."""
