"""The `ensemble` method: Huang, Zhou, Zhang and Chen, "Pose Invariant Face Recognition" (2000)."""

from streamproc.recognition.ensemble.recogniser import EnsembleRecogniser
from streamproc.recognition.ensemble.training import train

__all__ = ["EnsembleRecogniser", "train"]
