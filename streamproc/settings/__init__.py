"""Every tunable number, with its unit and its reason. docs/how-it-works.md gives the methods.

Those of the papers' recognisers and of the optional detector are in the modules beside this one.
"""

SCAN_VERSION = 2
"""Raise this when a change makes scanning better: `index` then reads old files again."""
TRAINING_VERSION = 1
"""Raise this when a change to features or training outdates the model that a library keeps."""

# Limits

MAX_VIDEO_PIXELS = 8192 * 8192
MAX_SEEKABLE_S = 7 * 24 * 3600
"""A longer duration is a damaged header; past it, a file is one stretch."""
MAX_NAME_LENGTH = 200
DOWNLOAD_TIMEOUT_S = 5
LIBRARY_BUSY_S = 120
"""How long to wait for another program that is writing to the library."""
JOB_TIMEOUT_S = 120
JOB_TIMEOUT_PER_VIDEO_S = 15
"""A job that takes longer than the first, plus this for each second of its video, has hung."""
JOB_TIMEOUT_BYTES_PER_S = 1_000_000
"""The slowest disk that is not taken for a hung one."""

# Reading

FINGERPRINT_BLOCKS, FINGERPRINT_BLOCK_BYTES = 8, 16_384
STRETCH_S = 20.0
"""The unit of parallel work and of resuming. Each costs a close scan and a few crops."""
SEEK_LEADS_S = (0.0, 2.0, 15.0, 120.0)
"""How far before a wanted time to seek, in turn, until a key frame lies between."""
FRAME_SPACING_S = 0.06
"""The tracker gets frames at least this far apart, which bounds the error of a start or an end."""
SKIP_FRAMES_FROM_RATE, LONGEST_SKIPPED_FRAME_S = 20, 0.3
"""Frames a second from which the decoder skips frames that no other depends on, unless one may stay this long."""
UNFILTERED_FROM_PIXELS, UNFILTERED_FROM_BITS_PER_PIXEL = 1_500_000, 0.02
"""From this size and bit rate on, the decoder skips its deblocking filter while scanning."""
LONGEST_SKIP_S = 0.75
"""While nobody is in view, the decoder leaps to a key frame up to this far ahead: less than a 0.8 s visit."""
FEWEST_SKIPPED_PACKETS, LOOKAHEAD_PACKETS = 3, 400
"""A shorter leap saves less than its scans cost. The second is enough at 480 frames a second."""
ASSUMED_FRAME_RATE = 25
"""For raw streams that state none, as FFmpeg does."""
MAX_STEP_BACK_S, MAX_STEP_FORWARD_S = 1.0, 10.0
"""Between packets of a broadcast format. More is a new recording, not reordering or a pause."""
TRUNCATED_BY_S = 1.0
"""A file that ends this much before its stated duration is cut off."""

# Detection. Scores are YuNet's: real faces mostly pass 0.85, and bottles reach 0.62.

SCAN_PX, SCAN_INTERVAL_S = 640, 0.63
"""The whole frame is scanned at this size, this often, if it has changed: so within any 0.8 s visit."""
SMALL_FACE_PX, SMALL_FACES_SCAN_PX, SMALL_FACES_SCAN_S = 23, 896, 60.0
"""After a face this small in that scan, where one in ten is missed, scans are at this size for this long."""
LARGEST_SCAN_SCALE, SMALLEST_SCAN_PX = 0.6, 256
"""No scan of a video is finer than this scale, which finds faces from about 22 pixels."""
CLOSE_SCAN_PX, CLOSE_SCAN_INTERVAL_S = 1152, 10.5
"""And at this size, for faces down to an eightieth of its length."""
PATCH_PX, PATCH_FILL = 320, 0.6
"""A change that spans no more than this share of such a patch of a close scan gets just that patch."""
CLOSE_UP_MARGIN = 1.25
WINDOW_PX, WINDOW_FACES = 96, 2.0
"""A known face is found again in a window of this many pixels, this many faces wide."""
TIGHT_WINDOW_FACES = 1.4
CLOSE_WINDOW_PX = 160
CLOSE_VIEWS = (1.4, CLOSE_WINDOW_PX, False), (2.0, CLOSE_WINDOW_PX, True), (1.4, WINDOW_PX, True)
"""The windows that give a crop its landmarks: faces wide, pixels, and whether mirrored. Their errors differ."""
CLEAR_SCORE = 0.91
"""From this, in video, the first of them is enough."""
TILTS, NEAR_TILT = (0, 45, 90, 180, 270, 315), 40
"""Degrees at which a doubtful face is tried; and to either side, for one that is fading or becomes a crop."""
LEVEL_WITHIN, TURN_BY_ROLL, LEVELLING_LOSS = 6, ((-15, 15), (-30, 30)), 0.01
"""A crop whose landmarks roll by more than the first is looked at again, turned by twice as much. That view is
kept unless its score falls by the third."""
TILTED_SCORE, UPRIGHT_SCORE, TILT_GAIN = 0.3, 0.87, 0.035
"""A proposal that scores between the first two may be tilted. It is, if a turned window scores this much more."""
SMALLEST_TILTED_PX, TILTED_PROPOSAL_SCORE = 30, 0.14
SIDEWAYS_SCAN_PX, SIDEWAYS_INTERVAL_S = 448, 1.9
"""Footage in which no face has been seen yet is also scanned sideways: at this size, this often."""
COMMON_SIZE_PIXELS, COMMON_LARGE_SHARE, MOST_NETWORKS = 5_000_000, 0.15, 9
"""A size of picture gets a network of its own, while there are few, once this many pixels have come in it. A large
one, whose network takes 40 MB, must also make up this share of the scans."""
SMALLEST_FACE_PX = 14
PROPOSAL_SCORE, MOST_PROPOSALS = 0.07, 500
"""In a scan, where small faces score low; a window then judges the proposal."""
FOLLOW_SCORE = 0.5
NEW_FACE_SCORE = 0.65
CROP_SCORE, FIRST_CROP_SCORE = 0.7, 0.79
"""The second spares describing what never looks much like a face, such as the back of a head."""
SURE_SCORE = 0.82
"""A track or a photo's face is kept only if one of its crops scores this."""
SAME_FACE_IOU = 0.3
SAME_FACE_COVER = 0.6

# Tracking. Distances are in sizes of the face.

LOOK_INTERVAL_S, CALM_LOOK_INTERVAL_S = 0.19, 0.3
CALM_FACES_PER_S, CALM_CLARITY = 1.0, 9.0
"""In a file, looks are the second interval apart while every face is this slow, and has a crop this clear."""
STILL_FACES_PER_S, STILL_CHANGE, STILL_CROPS = 0.25, 0.03, 2
"""A face this slow, whose look changes less than this, is not detected again, and gets just this many crops."""
HELD_S, HELD_BYTES, LEAST_HELD_FRAMES = 1.0, 41_000_000, 4
"""How many past frames are held, to follow a new face backwards."""
REACH_FACES, FAR_REACH_FACES = 0.8, 2.5
"""From where it was expected, a face may move the first unquestioned, and the second if it matches."""
CROSSING_FACES = 0.4
"""A face is contested if a second track is no more than this further from it than the nearest."""
MAX_GROWTH = 1.6
COAST_S = 0.5
"""How long a lost face is expected to keep its speed."""
LONGEST_LOSS_S = 1.25
SUDDEN_CHANGE = 0.35
"""One minus the likeness of a face's successive looks, above which descriptors must confirm it."""
DRIFT = 0.2
"""The same measure from the latest crop, above which a sighting is preferred for the next."""
RESUME_SIMILARITY_BY_GAP_S = (0.35, 0.8), (0.45, 0.65)
"""The cosine that confirms it. After a longer loss it may be someone new, and dark strangers reach 0.6."""
SWAP_SIMILARITY_BY_QUALITY = (0.2, 0.6), (0.25, 0.42)
"""At these qualities, a crop less similar than this to its track's is someone else."""
CONTRADICTION_BY_QUALITY = (0.45, 0.62, 0.7), (-0.1, 0.22, 0.42)
"""And so is one less similar than this to any one of them, even if a blend of the two links them."""
BLEND_SIMILARITY = 0.55
"""A crop this like the person who then takes over its track shows both."""
THUMBNAIL_PX = 120, 66
CHANGE_LEVELS = 4, 12
"""The grey levels by which a spot of the thumbnail must change: in dark, and in vivid footage."""
STILL_LIKENESS, CUT_LIKENESS = 0.97, 0.55
WAYPOINT_IOU = 0.7
MOST_WAYPOINTS, MOST_UNCHECKED = 2000, 100
"""Bounds on a track's path, and on its sightings since the latest crop, however long it lasts."""

# Pose and quality

EYE_YAW_WEIGHT, NOSE_YAW_WEIGHT = 0.84, 1.27
"""Least squares on people 1 to 8 of Pointing'04: `python3 dev.py bench calibration`."""
VIEW_DEGREES = 30
"""The width of a view: seven of them reach from one profile to the other."""
HALF_QUALITY_SIZE_PX = 17
HALF_QUALITY_SHARPNESS = 0.05
PROFILE_QUALITY_LOSS = 0.45

# What is kept

CROPS_PER_TRACK = 6
FIRST_CROP_S = 0.55
CROP_INTERVAL_BY_CLARITY_S = (8.5, 10.3), (0.39, 1.7)
"""The best sighting of each interval becomes a crop. Clarity is the length of the clearest descriptor."""
BETTER_CROP = 1.2
"""A sighting that waits to become a crop is passed over for one that had to be described, unless it is this many
times as good as that one and as every crop."""
LONGEST_CROP_INTERVAL_S, DRIFTED_CROP_INTERVAL_S = 4.0, 1.7
"""The longer a face stays, the longer the interval: up to the first, or the second if its look has drifted."""
TINY_FACE_PX, TINY_CROP_INTERVAL_S = 28, 1.4
"""No number of crops names a smaller face."""
CROP_PX, CROP_JPEG_QUALITY = 224, 85
"""The largest crop: its face is as large as SFace's input."""
SMALL_CROP_PX, SMALL_CROP_JPEG_QUALITY = 160, 95
"""A small crop is enlarged, and often brightened, along with its artefacts."""
KEY_FRAME_PX, KEY_FRAME_JPEG_QUALITY = 640, 60
"""The stored key frame is reduced; `keyframes` reads the full one from the source."""
WRITTEN_JPEG_QUALITY = 95

# Enrolment

SUBJECT_PROMINENCE = 2.25
"""The subject's face must have this many times the area of the next, times its time in a clip."""
CLEAR_FROM = 8.0
"""The length of descriptor that prints and blurs stay under."""
SUBJECT_SIMILARITY = 0.5
"""The cosine from which two tracks of one enrolment clip are one person."""
CENTRAL_WITHIN = 0.15
"""In a data set's photo, a face this far from the centre, in sizes of the frame, counts half."""
SAME_PERSON_SIMILARITY = 0.6
"""The cosine from which two enrolled people are pointed out as probably one."""
SMALLEST_SAMPLE_PX = 24
SAMPLES_PER_CLIP = 8
SAMPLE_QUALITY_SHARE = 0.6
"""Of the best crop's quality. Poor samples resemble poor faces of anyone."""

# Recognition. Scores are cosines between SFace descriptors.

# A pair of tuples is a curve: x values, then y values, flat beyond its ends.
# `python3 dev.py bench calibration` shows what these numbers give on the people they were set on.

QUANTISED_DEVIATIONS, QUANTISED_FROM_CHANNELS = 12, 64
"""SFace's 8-bit values reach this far from each channel's mean. Narrower layers gain no speed, and stay as floats."""
HIGHLIGHT_LEVEL, MAX_GAIN = 200, 4
"""A dark face is brightened until its highlights reach this level, by at most this factor."""
CHANCE_THRESHOLD, CHANCE_THRESHOLD_PER_LOG_PEOPLE = 0.271, 0.023
"""Under 1% of strangers' photos pass, with 3 to 125 people enrolled."""
USUAL_RESEMBLANCE = 0.06
"""A track's mean score against everyone but its nearest person. Any excess raises the threshold."""
POOR_SAMPLE_SURCHARGE = (0.4, 0.6), (0.05, 0.0)
"""By the quality of the person's samples."""
LOOK_ALIKE_SURCHARGE_BY_SAMPLES = (1, 3), (0.0, 0.03)
LOOK_ALIKE_THRESHOLD_BY_CROPS = (1, 3), (0.44, 0.48)
"""For a good frontal face. Relatives and look-alikes reach 0.42, and more when pooled."""
PHOTO_RELIEF_BY_PEOPLE = (15, 100), (0.0, 0.027)
"""For a single crop. With many people enrolled, a relative is likely among them, and the margin tells the two apart."""
RELIEF_BY_YAW = (12, 40), (0.0, 0.11)
RELIEF_BY_QUALITY = (0.45, 0.58), (0.1, 0.0)
RELIEF_BY_CLARITY, GOOD_SAMPLE_SHARE = ((9.0, 11.0), (0.05, 0.0)), ((0.62, 0.68), (0.0, 1.0))
"""By the length of the track's descriptors; granted in full only against samples of good quality."""
LEAST_THRESHOLD = 0.36
"""However poor the view: strangers under the same camera reach 0.35."""
SEEN_WELL_CROPS, SEEN_WELL_THRESHOLD = 3, 0.4
"""The same for a track of this many crops, one of them good and frontal. Its profiles excuse no low score."""
POOLED_SAMPLES_SURCHARGE = (1, 3, 10), (0.0, 0.02, 0.035)
UNCLEAR_SAMPLE_SURCHARGE = (8.0, 10.0), (0.05, 0.0)
"""By the length of the samples' descriptors: about 12 for a good photo."""
MARGIN = 0.05
"""Over the runner-up."""
DISCOUNT_PER_LOG_SAMPLES = 0.04
SAMPLE_WEIGHT_BY_YAW = (20, 60), (1.0, 0.3)
SAMPLE_DISCOUNT_BY_YAW = (20, 60), (0.0, 0.08)
"""Under one camera, a stranger's profile scores about this much more against a profile."""
STRANGER_BELOW, STRANGER_QUALITY, STRANGER_YAW, STRANGER_CLARITY = 0.3, 0.55, 30, 9.0
"""A stranger scores under the first, and has one crop of this quality, yaw and clarity, or better.

With a less clear one, enrolled people in the dark score as low.
"""
RECURRENCE_SIMILARITY, RECURRENCE_REACH, RECURRENCE_MARGIN = 0.7, 0.15, 0.02
"""A track no more than the second under its threshold takes the name of one that is the third over, if they are this
alike and filmed on one day. Dark, blurred strangers under one camera reach 0.68."""
APPEARANCE_GAP_S = 1.0
"""One person's tracks this close are one appearance."""
NAMING_BATCH, DESCRIBING_BATCH = 5000, 50
"""Tracks decided at a time, which bounds the memory: with SFace, and with the larger features."""
CROPS_PER_REFERENCE = 26
"""For each reference person: two of each of the 13 views that Kafai et al. have."""
FEW_REFERENCE_PEOPLE = 20
REFERENCE_OVERLAP_SIMILARITY = 0.45
"""From this, a reference person is taken for an enrolled one. Leaving out a look-alike costs little."""

# Forgetting

FORGET_REFERENCE_SIMILARITY = 0.3
"""A reference person this like the forgotten one's samples or tracks is erased with them."""
LIKELY_WITHIN = 0.08
"""An unclear track this close below a person's threshold is erased with them."""
REDACTED_FACES = 1.5
"""The side of the square that hides a forgotten face in other people's pictures, in faces."""
REDACTION_PAD_S, REDACTED_FACES_PER_S = 1.5, 2.0
"""It is hidden this long before and after its track too, by a square that grows this fast."""

# Writing key frames

TILES_PER_SHEET = 96
KEY_FRAME_THREADS = 8
"""Each holds a decoder; more gain little on one disk."""
