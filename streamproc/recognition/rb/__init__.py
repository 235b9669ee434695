"""The `rb` method: Kafai, Eshghi, An and Bhanu, "A Reference-Based Framework for Pose Invariant Face Recognition".

A face is described by how much it resembles each of N reference people, in whichever view suits
it best. Two faces are compared through these descriptors, so they need not share a pose.
"""

from streamproc.recognition.rb.recogniser import RBRecogniser
from streamproc.recognition.rb.training import train

__all__ = ["RBRecogniser", "train"]
