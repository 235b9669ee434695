"""The numbers of the view-specific ensemble (Huang et al., 2000). docs/papers.md gives the method."""

# The eye-based crop

CROP_HEIGHT_PX, CROP_WIDTH_PX = 45, 30
"""The paper's."""
EYES_VISIBLE_DEGREES = 35, 50
"""Up to the first yaw, the paper's range, the eyes give the crop its scale and roll; from the second, the mouth."""
EYE_SPAN_PER_MOUTH_DROP = 0.9
"""A frontal face's distance between the eyes, over that from the eyes to the mouth."""
