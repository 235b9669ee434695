import numpy as np
import pytest

from streamproc.library import sources
from streamproc.media.stretches import Layout
from streamproc.pipeline.jobs import Scan
from streamproc.pipeline.recording import Recorder
from tests.footage import ADA, BEA, CY, like, track

# Under one light, Ada is seen well once, and then too badly for her photo to name her.
GOOD = like(ADA, 0.66, BEA)
POOR = like(ADA, 0.25, like(BEA, 0.8, CY))


def index(footage, *tracks):
    with footage.open() as db:
        with db.writing():
            source = sources.add(db, "content")
            sources.link(db, footage.library.folder / "a.mp4", source.id, 0, 0, 0)
        recorder = Recorder(db)
        recorder.store(source, 0, Scan(list(tracks), 60, None))
        recorder.finish(source, Layout(60, None))
    return [id_ for (id_,) in footage.rows("SELECT id FROM tracks WHERE source_id = ? ORDER BY start", source.id)]


@pytest.mark.parametrize("enrolled_first", [True, False])
def test_a_good_view_names_a_poor_one_in_the_same_video_only(footage, enrolled_first):
    if enrolled_first:
        footage.enroll("Ada", ADA)
    ids = [*index(footage, track(GOOD), track(POOR, 30, poor=True)), *footage.each(POOR, poor=True)]
    if not enrolled_first:
        footage.enroll("Ada", ADA)
    assert footage.names(*ids) == ["Ada", "Ada", None]


def test_nothing_of_a_forgotten_face_stays_in_a_track_that_was_pooled_with_it(footage):
    footage.enroll("Ada", ADA)
    _, poor = index(footage, track(GOOD), track(POOR, 30, poor=True))
    footage.library.confirm(poor, "Bea")
    footage.library.forget("Ada")
    ((vector,),) = footage.rows("SELECT vector FROM track_faces")
    assert np.frombuffer(vector, "<f4") == pytest.approx(POOR, abs=1e-5)
