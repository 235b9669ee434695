"""The numbers of exported videos, and of the clips that the web page plays."""

# Limits

MAX_HIGHLIGHTS_S = 3600
MAX_PADDING_S = 600
MAX_COMPANION_BYTES = 50_000_000
"""A larger file in the place of subtitles or a sidecar is not read: it cannot be ours."""
SIDE_PX = 64, 4096
"""The least and greatest side of an exported video. Few players decode H.264 beyond the second."""

# Highlights

HIGHLIGHTS_S = 60.0
HIGHLIGHTS_PX = 1920, 1080
"""The longer and shorter side. Smaller footage gives a smaller video, since enlarging adds nothing."""
HIGHLIGHTS_RATES = 30, 25, 24
"""Frames a second. Each divides the sample rate, so picture and sound meet at every cut."""
MOMENT_S, SHORTEST_MOMENT_S = 4.0, 2.0
"""A moment lasts the first, or down to the second if that gives every year one."""
STILL_S = 2.5

# Separate clips

PADDING_S = 1.0
"""Before and after an appearance, so that it does not begin in mid-word."""
MOST_FRAME_RATE = 60.5
"""Faster footage keeps every second frame, or third, and so on."""

# Encoding

KEPT_QUALITY = {"preset": "veryfast", "crf": "20"}
"""x264's options for exports: hard to tell from the source, at about the speed of playing."""
KEY_FRAME_INTERVAL_S = 2
HDR_WHITE_NITS, HDR_KNEE = 203, 0.5
"""The light of white paper in HDR, and the share of it that is kept as it is. Faces lie below that."""
SAMPLE_RATE, SOUND_BITS_PER_S = 48_000, 160_000
SOUND_LEAD_S = 1.5
"""Sound is read from this much earlier: it may be stored ahead of its picture, and decoders need a run-up."""
SOUND_SLACK_S = 0.04
"""Sound further than this from its timestamp is moved there. Less goes unnoticed, and following it would crackle."""
SOUND_FADE_S = 0.01
"""At each end of a cut, which would click otherwise."""

# Clips on demand

QUICK_QUALITY = {"preset": "ultrafast", "crf": "25"}
"""Someone is waiting, and the clip travels no further than their network."""
CLIP_MAX_S = 20.0
LAST_FRAME_S = 0.2
"""A clip may run this far past a file's duration, which for some formats is when the last frame begins."""
CLIP_PX = 1280, 720
CLIP_FRAME_RATE = 30.5
CLIP_CACHE_BYTES = 500_000_000
"""Some 50 clips of the greatest length. The one that was played longest ago goes first."""
CLIPS_AT_ONCE, CLIPS_WAITING = 2, 8
"""Further requests are refused, so that they cannot take all of a web server's threads."""
ABANDONED_AFTER_S = 24 * 3600
"""An unfinished clip this old was left by a program that was killed."""
REMEMBERED_PROBES = 1024
BROWSER_START_S = 0.25
"""Browsers disagree about the times in a file whose timestamps begin later than this."""
