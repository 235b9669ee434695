"""The numbers of cameras, events, retention and Redis. docs/cameras.md and docs/workers.md give the methods."""

# Limits

MAX_CONFIG_BYTES, MAX_CONFIG_DEPTH, MAX_CONFIG_VALUES = 1_000_000, 12, 200_000
"""A thousand cameras with zones take a fifth of these."""
MAX_CAMERAS, MAX_CAMERA_NAME = 1000, 64

# Connecting

OPEN_TIMEOUT_S, READ_TIMEOUT_S = 6.0, 2.5
"""A frozen stream is given up after twice the second."""
RETRY_S = 0.5, 2.0
"""The first and the longest wait between attempts. With the wait for a key frame, a camera is back within 10 s."""
REFUSED_RETRY_S = 60.0
"""After a wrong password: cameras lock an account that fails often."""
CLOCK_WINDOW_S, CLOCK_STALL_S = 0.75, 0.2
"""The least delayed packet of this long ties the timestamps to the wall clock. A stall counts as no more than the
second, so the burst after it keeps its true times."""
CLOCK_JUMP_S = 1.0
"""A timestamp, or the wall clock, that steps back further has jumped."""
BIT_RATE_SAMPLE_S = 3.0
STRICT_FAILURES = 3
"""When strict decoding fails in this many groups of pictures, and passes in none, it meets a quirk, not damage."""
NO_PICTURE_S = 20.0
"""A connected camera with no picture for this long is offline. Some send a key frame only every 12 s."""

# Staying live

ROUND_S, IDLE_ROUND_S = 0.08, 0.16
"""A reader serves its cameras this often; packets wait for the second while nobody is in view. Frames decoded back to
back share the processor's cache."""
IDLE_TAIL_S = 0.4
"""While nobody is in view, this much before each key frame is not decoded: half of the shortest visit that counts."""
LATE_S = 0.6
"""A frame older than this is decoded, since later ones build on it, but not looked at."""
TOO_LATE_S = 1.5
"""Packets older than this are not decoded, nor are those that build on them."""
WAITING_PACKETS = 600
READER_SILENT_S = 30.0
"""A reader process that has said nothing for this long has hung, and is replaced."""
BACKLOG_BYTES = 256_000_000
"""Of reports that wait for Redis, or for the disk: about 800 visits. Then the oldest are dropped and counted."""
WAITING_EVENTS = 1000
"""For a caller that does not take them. Then the oldest are dropped and counted."""

# Visits

FIRST_CROPS_S = 0.4
"""A camera's new face is described at once, and then this often, so that its name comes soon."""
VISIT_GAP_S = 5.0
"""Someone who is out of sight for longer has left. Each camera may set its own."""
SAME_VISIT_SIMILARITY = 0.7
"""The cosine from which two tracks within that gap are one. Under one camera, one pair of strangers in a thousand
reaches 0.61; the same face moments apart mostly scores far more."""
REPORT_PAUSE_SHARE, LONGEST_REPORT_PAUSE_S, BETTER_VIEW = 0.125, 120.0, 1.1
"""A visit's new crops wait for this share of its age, unless one is this many times as good as its view's best."""
MOST_ABSORBED = 20
BLIND_S = 3.0
"""Without a frame for this long, tracks end: who is there afterwards is for the descriptors to say."""
BEST_FRAME_JPEG_QUALITY = 80
NAMEABLE_FACE_PX, SMALL_FACE_S, SMALL_FACE_STAY_S = 40, 2.0, 10.0
"""A camera is warned about once it has shown faces for this long, and none of this size. A track counts when
it ends, or has lasted the third."""

# Fixtures: faces on posters and in frames. Distances are in sizes of the face.

FIXTURE_AFTER_S = 60.0, 3600.0
"""A face that stays unmoved for this long is one: the first if it never showed life, and at most the second."""
PATIENCE_GROWTH, TRAVELLED_FACES = 4, 0.5
"""Each time that a face stirs, the wait grows by this factor. One that came from this far gets the longest at once."""
CHANGE_WEIGHT, STIRRED_BELOW_S = 2, -6.0
"""A second with another picture undoes this many without. A face whose balance falls below the second has stirred."""
UNMOVED, OBSCURED = (0.7, 0.01), (0.5, 0.015)
"""The least correlation with its first picture, and the greatest motion: of the whole face; and of a half, for the time
to count neither way. Real posters give over 0.9 and under 0.01; seated people fall below 0.6 within two seconds."""
FIXTURE_IOU, SHOWING = 0.4, (0.75, 0.015)
"""A face in a fixture's place is that fixture if one half is within these. Under 1% of strangers' faces correlate so
well, even when exactly in place."""
STEADY_FACE_PX = 40
"""A smaller face may move as far as one of this size, since a camera's picture drifts by tenths of a pixel."""
FIXTURE_DOUBT_S = 2.0
"""Any other face that is first seen there counts once it has stayed this long, or moved away."""
FIXTURE_CHECK_S = 0.5
MOST_FIXTURES = 200
"""For each camera, counting each light in which one looks different. As many places are timed."""

# Events

EARLY_NAME_MARGINS = 0.05, 0.03, 0.02
"""Over its threshold, for a name on one, two or more crops. Each look at a stranger is another chance of a wrong
name, so one that only just passes waits for the visit's end."""
STRANGER_AFTER_S = 2.0
"""How long a stranger has, from their arrival, to turn out to be someone enrolled."""
STATUS_S, IDLE_STATUS_S, IDLE_VIEW_S = 1.0, 3.0, 15.0
"""A camera reports this often with faces in view; this often without; and then with a picture this often."""
SILENT_S = 15.0
"""A camera that has not reported for this long is not being watched."""
ORPHAN_VISIT_S = 120.0
"""A visit whose reader has been silent for this long is ended. Redis may be away for a minute."""
REMEMBERED_VISITS = 20_000
"""Ended visits whose repeated reports raise no event."""
GALLERY_POLL_S, TICK_S = 0.5, 0.15

# Storing and retention

STORE_S, STORE_RETRY_S, STORE_BATCH = 0.25, 2.0, 50
LOCKED_S = 20.0
"""The user is told when another program keeps the library locked for this long. Training can take nearly that."""
UNKNOWN_DAYS = 30
RETENTION_S, RETENTION_BATCH = 60.0, 200
MEASURE_S = 300.0
"""How often the library's size is measured, which lists every key frame."""
FULL_DISK_BYTES = 5_000_000
EVENT_DAYS, TOMBSTONE_DAYS, OUTAGE_DAYS = 7, 2, 366
OUTAGES_SHOWN = 5

# Redis

REDIS_TIMEOUT_S, REDIS_RETRY_S = 5.0, 1.0
HEARTBEAT_S, ALIVE_S = 1.0, 5
"""A worker or a recorder renews its keys this often, and they expire after this long."""
EXPIRY_S = 60
"""Of everything in Redis that holds a face, from its last use."""
RESEND_S = 5.0, 60.0
"""A report that has left the queue, and is not recorded by the first, is sent again: ever more rarely, up to the
second."""
OWN_PATIENCE_S = 2.0
"""A recorder decides for its own camera when no worker has by then."""
MOST_QUEUED = 200
"""Crop jobs, and results. Beyond it, readers keep their reports, of which only each visit's latest counts."""
NO_WORKER_S = 10.0
"""How long `index` waits with no worker alive, at its start."""
LOST_WORKERS_S = 90.0
"""And later, when Redis or the workers may be restarting."""
JOB_ATTEMPTS = 8
FAILURES_KEPT_S = 24 * 3600
SCAN_NICENESS = 10
CLOSING_S = 5.0
"""How long a stopping reader waits for its last reports to be recorded."""
METRICS_PORT, WORKER_METRICS_PORT, METRICS_PORTS = 9464, 9470, 32
"""Without `--metrics`, a program takes the first free port of this many."""
