"""The metrics of the one program that records."""

from prometheus_client import Gauge, Histogram

RECORDING = Gauge("streamproc_recording", "Whether the library can be written")
LIBRARY_BYTES = Gauge("streamproc_library_bytes", "The size of the database and the key frames")
LIBRARY_FREE_BYTES = Gauge("streamproc_library_free_bytes", "The room on the library's disk")
LIBRARY_TRACKS = Gauge("streamproc_library_tracks", "Stored tracks")
TIME_TO_NAME = Histogram(
    "streamproc_time_to_name_seconds",
    "From a face's first frame, however poor, to its name",
    buckets=(0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10, 30),
)
