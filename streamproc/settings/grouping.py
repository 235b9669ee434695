"""Grouping unknown people, and learning from corrections. docs/people.md gives the methods.

Scores are mean cosines between tracks' SFace descriptors. A pair of tuples is a curve, flat beyond its ends.
"""

# Grouping. Set on CFP, LFW, and scenes of seeds 1 to 7, 101 and 102.

VIDEO_THRESHOLD = 0.54
"""Between tracks of video, which pool several crops and often share a camera."""
LIKE_POSE_SURCHARGE_BY_YAW, LIKE_POSE_DEGREES = ((5, 20), (0.04, 0.12)), 30
"""For two such tracks at the same yaw, where look-alikes reach 0.65; nothing for yaws this far apart."""
PHOTO_THRESHOLD_BY_BACKGROUND = (0.05, 0.1, 0.22), (0.36, 0.44, 0.56)
"""Between photos, by how much they resemble other people's, as in one family or under one light."""
FEW_PHOTOS_SURCHARGE = 0.04
"""For two lone photos, and less as their groups grow: one pair may be alike by chance, many pairs seldom are."""
BACKGROUND_BELOW, BACKGROUND_GROUPS = 0.4, 500
"""The background is the mean of the scores under the first, against up to this many groups."""
USUAL_BACKGROUND, USUAL_BACKGROUND_WEIGHT = 0.08, 2
"""It counts as this many groups, so that an empty library has a background too."""
THRESHOLD_PER_LOG_GROUPS, CROWDED_FROM_GROUPS = 0.015, 500
"""More groups give a stranger more chances."""
POOR_THRESHOLD = 0.72
"""Between two poor faces, since those look alike: strangers reach 0.7."""
POORNESS_BY_CLARITY = (8.0, 10.5), (1.0, 0.0)
POORNESS_BY_QUALITY = (0.35, 0.55), (1.0, 0.0)
POOR_WEIGHT = 0.3
"""In a group's mean, where a good face weighs 1."""
UNCLEAR_FROM_POORNESS = 0.9
"""A lone face this poor is listed only on request."""
TOGETHER_S = 0.25
"""Tracks that share more time than this were seen at once. Less may be a cut or a dissolve."""
TRACKS_PER_MEAN = 100
"""A group's mean is that of its best tracks, which bounds the cost of a camera's update."""
GROUPING_BATCH, NEAR_GROUPS = 500, 1500
"""The tracks that are grouped at a time, and the groups that they may join. Memory grows as the sum's square."""
NEAR_WITHIN = 0.08
"""A group this far under a track's threshold is considered too, since a group that the track joins may reach it."""

# Learning from footage

SAMPLES_PER_YEAR, SAMPLES_PER_GROUP, LEAST_SAMPLES_PER_YEAR = 8, 32, 2
"""Naming a group enrols the first for each year of its footage; over many years fewer, but never under the last."""
SAMPLES_PER_CONFIRMATION = 2
FULL_YEAR_SAMPLES = 24
"""A person's year takes no more: every sample gives strangers another chance."""
CANDIDATE_TRACKS = 60
"""The best of each year, from which the samples are chosen."""
LEAST_SAMPLE_QUALITY = 0.45
"""A poorer face is enrolled only if the person would have no sample without it."""
TYPICAL_SIMILARITY = 0.5
"""To the year's mean face. The most different face of a group is the likeliest to be someone else's."""
REDUNDANT_SIMILARITY = 0.9
"""A crop this like a sample adds nothing."""
FILMED_THRESHOLD_BY_CLARITY = (8.5, 11.0), (0.72, 0.52)
"""For a name by one year's samples from video, by the mean clarity of those and the track: what strangers reach."""
PHOTOGRAPHED_THRESHOLD_BY_CLARITY = (8.5, 11.0), (0.65, 0.5)
"""The same for photos. These are also compared all together, under the usual thresholds."""
STRANGER_SHORT_BY = 0.2
"""A good face this far under those is a stranger, about as it is under the usual thresholds."""
REJECTED_PER_PERSON = 200
"""How many of the latest rejected tracks are kept as examples of who someone is not."""
DOUBTED_FROM, DISMISSED_FROM = 0.55, 0.7
"""A track nearer to a rejected one than to the person loses the name from the first; from the second, the candidate."""

# Naming a large library

EXACT_UP_TO_TRACKS = 5000
"""Up to this size, every change decides every track again."""
MOST_DRIFT = 0.1
"""And so does a change after which this share of the people has changed."""
THRESHOLD_PER_DRIFT = 0.15
"""How far a threshold can move with that share: it depends on the number of people, and on the mean of the scores."""
RENAMING_CACHE_KB = 32_000
"""SQLite's, while a large library is renamed. Its own 2 MB would write and read the indexes' pages many times over."""
SAME_SCORE, SAME_THRESHOLD = 1e-6, 2e-4
"""A decision that differs by less is not stored again: one more person moves every threshold by a trifle."""

# Review and suggestions

REVIEW_BELOW, REVIEW_ABOVE = 0.1, 0.03
"""A match is uncertain within these distances of its threshold."""
SUGGESTED_GROUPS, SUGGESTED_PAIRS = 400, 300
"""Suggestions are sought among the largest groups, and the most alike pairs of those."""
SUGGESTION_WITHIN, LEAST_SUGGESTION = 0.2, 0.3
"""Groups are suggested this far under the threshold that would join them, but at no lower score than this."""
SUGGESTED_PERSON_WITHIN = 0.1
"""A group is suggested for a person this far under the threshold for their name."""
SUGGESTION_SURCHARGE_BY_YEARS = (1.0, 4.0), (0.0, 0.1)
"""By the gap between two periods. A child resembles last year's self; across many years, a sibling does as well."""
EARLIEST_BIRTH_YEAR = 1800
"""An earlier one is a typing error: nobody born then was photographed young."""
HISTORY_LENGTH = 1000
"""Older changes stay in force, but cannot be undone."""

# A reference set from the library

REFERENCE_PEOPLE, REFERENCE_CANDIDATES = 500, 5000
"""At most the first, from this many of the largest groups."""
REFERENCE_UNLIKE_ENROLLED = 0.36
"""A group that scores this against someone enrolled may be them: it is the least score that ever gives a name."""
REFERENCE_TRACKS = 13
"""The best of a group, from which its crops are taken."""
