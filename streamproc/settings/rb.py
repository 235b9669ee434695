"""Reference-based recognition (Kafai et al.). `python3 dev.py bench kafai` shows what these numbers give."""

LEAST_PEOPLE, LEAST_VIEWS = 20, 2
"""A reference set needs this many people with this many views each: four people to hold out in each fold."""

# First-level similarity

COMPONENTS = 300
"""Principal components, or as many as the data allow."""
POWER_ITERATIONS = 2
"""Of the randomised PCA. Each is two more passes over the reference set."""
DEGREES_OF_FREEDOM = 59
"""The paper's k in equation 5."""
SCALING_VIEWS = 16
"""The views whose distances to the rest set the scale of the histograms."""
CHI_SQUARE_VIEWS = 4
"""Of each person, the views that training describes: each costs a chi-square distance to the whole set."""
BATCH = 512
"""Faces described at a time, which bounds the memory."""

# Whitening, which is ours

SHRINKAGE = 0.5
"""Added to each variance, in mean variances. From 0.3 to 1 serves alike on CFP 1-125 and Pointing'04 1-8."""

# The open-set threshold

FOLDS = 5
RARE_SHARE = 0.001
"""The learned threshold is the score that this share of pairs of held-out strangers pass."""
CAUTION_BY_PEOPLE = (20, 60), (1.2, 1.0)
"""A curve. With few reference people, one camera's strangers are more alike than cross-validation shows, so the
threshold lies this many times as far above their usual score."""
USUAL_SCORE, RARE_SCORE = 0.03, 0.33
"""The cosines that half, and `RARE_SHARE`, of such pairs pass with `direct` on SFace (CFP 1-125)."""
MISSED_SHARE = 0.02
"""A face is called a stranger only below the score that all but this share of good, true pairs pass."""
