"""Prometheus metrics. docs/monitoring.md lists them. No label is a person's name.

These have labels, so a program shows only those that it uses.
"""

from prometheus_client import Counter, Gauge, Summary

CAMERA_UP = Gauge("streamproc_camera_up", "Whether the camera gives pictures", ["camera"])
FRAME_RATE = Gauge("streamproc_camera_frame_rate", "Frames a second that the camera sends", ["camera"])
LAG = Gauge("streamproc_camera_lag_seconds", "From a frame's arrival to the look at it", ["camera"])
CAMERA_COUNTS = {
    name: Counter(f"streamproc_camera_{name}", meaning, ["camera"])
    for name, meaning in {
        "frames": "Frames received",
        "dropped_frames": "Frames not decoded, for lack of time",
        "damaged_frames": "Frames that were damaged, or built on one that was",
        "looks": "Frames looked at",
        "dropped_looks": "Frames that would have been looked at, but for lack of time",
        "reconnects": "Connections after the first",
        "faces": "Faces in the frames looked at",
        "tracks": "Tracks that ended",
    }.items()
}
DECISIONS = Counter("streamproc_decisions", "Visits that ended, by their final status", ["camera", "status"])
STAGE_SECONDS = Summary("streamproc_stage_seconds", "Time in each stage", ["stage"])

REDIS_UP = Gauge("streamproc_redis_up", "Whether this program reaches Redis", ["role"])
QUEUE_DEPTH = Gauge("streamproc_queue_depth", "Jobs that wait for a worker", ["queue"])
WORKERS = Gauge("streamproc_workers", "Live workers", ["queue"])
JOBS = Counter("streamproc_jobs", "Jobs that this worker took: done, failed or refused", ["queue", "outcome"])
BACKLOG = Gauge("streamproc_backlog_reports", "Reports held in memory", ["waiting_for"])
LOST = Counter("streamproc_lost", "What was dropped to stay within a bound, or was malformed", ["what"])
# Prometheus misses the first step of a counter that is born at 1.
for _what in ("reports", "events", "malformed"):
    LOST.labels(_what)
