"""The numbers of the MediaPipe detector. `python3 dev.py mediapipe-bench fit` prints those that are fitted."""

# From BlazeFace's conventions to YuNet's. Fitted on people 1 to 8 of Pointing'04 and 1 to 125 of CFP.

KEYPOINT_WEIGHTS = (
    (1.172, -0.007, -0.075, 0.055, -0.099, -0.046),
    (-0.007, 1.172, -0.075, 0.055, -0.046, -0.099),
    (0.86, 0.86, -1.209, 1.365, -0.438, -0.438),
    (0.737, -0.17, -0.956, 1.53, -0.063, -0.078),
    (-0.17, 0.737, -0.956, 1.53, -0.078, -0.063),
    (-0.132, -0.132, 0.614, -0.156, 0.403, 0.403),
)
"""YuNet's five landmarks and the centre of its box, each as a weighted mean of BlazeFace's six keypoints."""
BOX_SHARES = 0.95, 1.22
"""The width and height of YuNet's box, in sides of BlazeFace's square one."""
SCORE_CURVE = (0.25, 0.5, 0.62, 0.75, 0.81, 0.91, 0.95, 1.0), (0.35, 0.55, 0.7, 0.82, 0.9, 0.93, 0.945, 0.96)
"""BlazeFace's score, then YuNet's. From 0.81 up, equal percentiles on the same faces. Below, it falls
faster than they do, since BlazeFace gives such scores to things that are no face as well."""
LEAST_SCORE = 0.25
"""On BlazeFace's scale: below anything that the search asks for."""

# Tiles. The network sees 128 pixels, and loses a face that is under an eighth of its picture.

SMALLEST_TILE_PX = 160
"""Finds faces from about 20 pixels of a scan. The search's windows are no larger, so they take one pass."""
TILE_GROWTH = 2.5
TILE_OVERLAP = 1 / 3
"""A face that is too large to lie whole in some tile is large enough for the next size."""
TILE_SCORE_SHARE = 0.67
"""Keeps a tile's face under NEW_FACE_SCORE: it may be cut off or tiny, so a window must confirm it."""
