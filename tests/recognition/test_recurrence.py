import numpy as np
import pytest

from streamproc import settings
from streamproc.recognition.evidence import Evidence, unit
from streamproc.recognition.recurrence import with_recurrences
from tests.footage import ADA, BEA, CY, DEE, like


def pooled(*tracks):
    """Each is a face and a start, and lasts 4 s."""
    faces, starts = map(np.array, zip(*tracks, strict=True))
    zeros = np.zeros(len(faces), np.float32)
    evidence = Evidence(np.arange(len(faces)), 10 * faces.astype(np.float32), zeros, zeros)
    return with_recurrences(evidence.pooled(), starts, starts + 4.0)


def test_only_the_very_same_face_is_pooled():
    again, alike = like(ADA, 0.8, BEA), like(ADA, 0.65, CY)
    both = unit(ADA + again)
    assert pooled((ADA, 0), (again, 10), (alike, 20)) == pytest.approx(np.array([both, both, alike]), abs=1e-5)


def test_twins_who_are_once_seen_together_are_never_pooled_with_each_other():
    twin = like(ADA, 0.78, BEA)
    again = like(twin, 0.95, DEE)
    found = pooled((ADA, 0), (twin, 1), (again, 10))
    assert found == pytest.approx(np.array([ADA, unit(twin + again), unit(twin + again)]), abs=1e-5)


def test_a_long_video_is_pooled_across_its_blocks():
    count = 2 * settings.RECURRENCE_TRACKS
    faces = unit(np.random.default_rng(0).normal(size=(count, 128)))
    faces[count // 2 - 1 : count // 2 + 1] = ADA, like(ADA, 0.8, BEA)
    changed = np.abs(pooled(*zip(faces, range(0, 10 * count, 10), strict=True)) - faces).max(1) > 1e-4
    assert np.flatnonzero(changed).tolist() == [count // 2 - 1, count // 2]
