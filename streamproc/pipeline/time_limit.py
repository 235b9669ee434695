"""How long a job may take before its process is killed."""

from streamproc import settings


def time_limit(*, seconds: float = 0.0, size: int = 0) -> float:
    """For one that decodes `seconds` of video, and reads through `size` bytes."""
    return settings.JOB_TIMEOUT_S + seconds * settings.JOB_TIMEOUT_PER_VIDEO_S + size / settings.JOB_TIMEOUT_BYTES_PER_S
