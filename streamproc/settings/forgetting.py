"""Which groups are forgotten, and finding a face that has no track. Scores are cosines, as in `settings`."""

# Set on CFP's people 1 to 125 and the scenes of seeds 101, 102 and 202: `python3 dev.py bench forgetting`.
PHOTO_SIMILARITY = 0.45
"""A group is erased from this score against the photo or samples, if that would also name it. Strangers reach 0.42."""
FOOTAGE_SIMILARITY = 0.7
"""A further group is erased from this score against their footage. Under one camera, strangers' groups reach 0.61."""
NEAR_MISS_SHARE = 0.5
"""A group whose pooled face may be the person's goes if more than this share of its tracks fall just short."""
KNOWN_FACES = 24
"""The crops of their tracks, the best and most varied, by which their other faces are known."""
SEARCHED_TRACKS = 300
"""Other people's tracks in whose pictures the detector looks, unless asked for all: under a minute of one core."""
SEARCH_BATCH = 10
"""Tracks to a job, which bounds the pictures held in memory."""
LISTED = 5
"""Files, groups or backups named on one line of a receipt. Its JSON has them all."""
