import pytest

from sample.clips import encode, frames
from streamproc.library import sources, tracks
from streamproc.library.naming import Namer
from streamproc.media.stretches import Layout
from streamproc.pipeline.jobs import Scan
from streamproc.pipeline.recording import Recorder
from tests.footage import ADA, BEA, CY, DEE, FACES, like, track

# Under one light, Ada is seen well once, and then too badly for her photo to name her.
GOOD = like(ADA, 0.66, BEA)
POOR = like(ADA, 0.25, like(BEA, 0.8, CY))


def index(footage, *seen, hour=0):
    with footage.open() as db:
        with db.writing():
            source = sources.add(db, f"content {hour}")
            sources.link(db, footage.library.folder / f"{hour}.mp4", source.id, 0, 0, 3600 * hour)
        recorder = Recorder(db)
        recorder.store(source, 0, Scan(list(seen), 60, None))
        recorder.finish(source, Layout(60, None))
    return [id_ for (id_,) in footage.rows("SELECT id FROM tracks WHERE source_id = ? ORDER BY start", source.id)]


@pytest.mark.parametrize("enrolled_first", [True, False])
def test_a_good_view_names_a_poor_one_of_the_same_day_only(footage, enrolled_first):
    if enrolled_first:
        footage.enroll("Ada", ADA)
    poor = track(POOR, 30, poor=True)
    ids = [*index(footage, poor, hour=1), *index(footage, track(GOOD), poor, hour=5)]
    ids += [*index(footage, poor, hour=9), *index(footage, poor, hour=30)]
    if not enrolled_first:
        footage.enroll("Ada", ADA)
    assert footage.names(*ids) == ["Ada"] * 4 + [None]


def test_a_lent_name_goes_when_the_lender_is_rejected_and_comes_back_with_undo(footage):
    footage.enroll("Ada", ADA)
    good, poor = index(footage, track(GOOD), track(POOR, 30, poor=True))
    footage.library.reject(good, "Ada")
    assert footage.names(good, poor) == [None, None]
    assert all(footage.groups(good, poor))
    footage.library.undo()
    assert footage.names(good, poor) == ["Ada", "Ada"]


def test_rejecting_a_lent_name_leaves_the_lender_hers(footage):
    footage.enroll("Ada", ADA)
    good, poor = index(footage, track(like(ADA, 0.8, BEA)), track(like(ADA, 0.3, like(BEA, 0.85, CY)), 30, poor=True))
    assert footage.names(good, poor) == ["Ada", "Ada"]
    footage.library.reject(poor, "Ada")
    assert footage.names(good, poor) == ["Ada", None]


def test_a_face_like_a_rejected_one_borrows_no_name(footage):
    footage.enroll("Ada", ADA)
    good, poor, other = index(
        footage, track(GOOD), track(POOR, 30, poor=True), track(like(ADA, 0.5, like(CY, 0.95, DEE)), 50)
    )
    assert footage.names(good, poor) == ["Ada", "Ada"]
    footage.library.reject(other, "Ada")
    assert footage.names(good, poor) == ["Ada", None]


@pytest.mark.parametrize("change", ["replaced", "scanned again", "moved to another day"])
def test_a_lent_name_goes_with_the_lenders_file(footage, tmp_path, change):
    footage.enroll("Ada", ADA)
    (folder := tmp_path / "videos").mkdir()
    encode(video := folder / "a.mp4", frames([], 1, 10), 10)
    footage.library.index(folder)
    with footage.open() as db, db.writing():
        db.execute("UPDATE files SET dated = 0")
        Namer(db).name([tracks.add(db, source := db.value("SELECT id FROM sources"), track(GOOD))])
    (poor,) = index(footage, track(POOR, poor=True), hour=1)
    assert footage.names(poor) == ["Ada"]
    if change == "replaced":
        encode(video, frames([], 2, 10), 10)
    elif change == "scanned again":
        with footage.open() as db, db.writing():
            sources.ask_for_scan(db, source)
    else:
        video.rename(folder / "VID_20200101_120000.mp4")
    footage.library.index(folder)
    assert footage.names(poor) == [None] and footage.group(poor)


@pytest.mark.parametrize(
    ("seen", "names"),
    [
        pytest.param([track(GOOD), track(POOR, 1, place=1, poor=True)], ["Ada", None], id="seen at once"),
        pytest.param(
            [track(GOOD), track(POOR, 30, poor=True), track(POOR, 31, place=1, poor=True)],
            ["Ada", None, None],
            id="two that are seen at once",
        ),
        pytest.param(
            [track(GOOD), track(POOR, 30, poor=True), track(like(ADA, 0.37, FACES[9]), 31, place=1, poor=True)],
            ["Ada", None, "Ada"],
            id="one beside a face that just has the name",
        ),
        pytest.param([track(like(ADA, 0.43, BEA)), track(POOR, 30, poor=True)], [None, None], id="a relative"),
        pytest.param([track(GOOD), track(like(ADA, 0.25, CY), 30, poor=True)], ["Ada", None], id="another face"),
    ],
)
def test_no_name_is_lent_to(footage, seen, names):
    footage.enroll("Ada", ADA)
    assert footage.names(*index(footage, *seen)) == names


def test_an_enrolled_sister_keeps_her_own_name(footage):
    footage.enroll("Ada", ADA)
    footage.enroll("Dee", like(DEE, 0.9, BEA))
    assert footage.names(*index(footage, track(GOOD), track(like(DEE, 0.55, GOOD), 30))) == ["Ada", "Dee"]
