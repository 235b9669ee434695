"""The numbers of `streamproc evaluate`. docs/evaluate.md gives the protocols."""

YAW_BANDS = 15, 30, 45, 60, 75, 90
"""Each band's last degree, to either side: the steps of the public pose data sets."""
POSE_WITHIN = 15
"""Degrees. An error up to this keeps a face in its view, or the next, of the ensemble's."""
LONGEST_CMC = 100
"""Ranks. Nobody reads a longer list of candidates."""

VERIFICATION_FOLDS = 10
"""For a list of pairs that states none; as many as LFW has."""
FALSE_ACCEPTS = 0.01
"""The share of strangers' pairs at which the true accept rate is stated."""

COMPARISON_FOLDS = 3
"""Each costs the ensemble two trainings. With three, two thirds of what the user has are enrolled."""
WRONG_NAME_COST = 10
"""In misses. A judgement: a miss leaves a face unclear, while a wrong name misleads."""
CLEAR_LEAD = 2.5
"""Standard errors by which one recogniser must beat another: seven files to none. Above 2, as many compete."""

PROBE_BATCH = 128
"""Files described and decided at a time, which bounds the memory."""
HELD_DESCRIPTOR_BYTES = 1_500_000_000
"""Beyond this, `verify` describes a file again when it recurs, and `compare` leaves those features out."""
