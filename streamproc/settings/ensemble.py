"""The numbers of the view-specific ensemble (Huang et al., 2000). docs/papers.md gives the method."""

# The eye-based crop

CROP_HEIGHT_PX, CROP_WIDTH_PX = 45, 30
"""The paper's."""
EYES_VISIBLE_DEGREES = 35, 50
"""Up to the first yaw, the paper's range, the eyes give the crop its scale and roll; from the second, the mouth."""
EYE_SPAN_PER_MOUTH_DROP = 1.07
"""A frontal face's distance between the eyes, over that from the eyes to the mouth."""

# Views

VIEWS = {
    "paper": ((-30, -20, -10, 0), 10),
    "seven": ((-30, -20, -10, 0, 10, 20, 30), 10),
    "wide": ((-90, -60, -30, 0, 30, 60, 90), 30),
}
"""The centres of the bins, and their width, in degrees of yaw."""
LEAST_SAMPLES = 5
"""Of each person, in the views that are trained: one clip of a turning head gives as many."""

# Training

EIGENFACES = 20
"""For each view, as in the paper. A view needs as many reference faces."""
HIDDEN_UNITS, PAPER_OUTPUTS = 15, (6, 24)
"""The paper's, in the first layer and the second. With more outputs, the hidden units grow in proportion."""
REJECTION_SHARE = 1 / 3
"""The rejection class's weight in a view, however large the reference set: the paper's 100 of 300 images."""
REJECTED_PER_VIEW = 150
WEIGHT_DECAY = 0.003
ITERATIONS = 50
SEED = 0
