import shutil

import cv2
import pytest

from sample.clips import encode, frames
from streamproc.media.stretches import Stretch
from streamproc.media.video import VideoReader
from tests.support import difference


def test_the_best_frame_of_each_appearance_is_that_very_frame_at_full_size(indexed, picnic, tmp_path):
    report = indexed.keyframes("Grace", tmp_path / "out")
    decoded = {frame.time: frame.image() for frame in VideoReader(picnic, Stretch())}
    for path, appearance in zip(report.frames, indexed.find("Grace"), strict=True):
        picture = cv2.imread(str(path))
        assert (
            min(decoded, key=lambda time: difference(picture[::4, ::4], decoded[time][::4, ::4]))
            == appearance.key_frame.time
        )
        assert picture.shape == (540, 960, 3)
    assert sorted((tmp_path / "out").iterdir()) == sorted([*report.frames, *report.contact_sheets])
    assert cv2.imread(str(report.contact_sheets[0])).shape[1] == 2 * 198 + 6


def test_all_gives_every_frame_of_videos_and_photos(indexed, tmp_path):
    report = indexed.keyframes("Eileen", tmp_path, mode="all")
    assert len(set(report.frames)) == pytest.approx(1 + 3.5 * 25, abs=3)


def test_per_view_gives_one_frame_for_each_turn_of_the_head(library, data, tmp_path):
    heads = [next((data / "pointing04").glob(f"*/person102??+0{pan:+}.jpg")) for pan in range(-90, 91, 15)]
    clip = encode(tmp_path / "turn.mp4", (cv2.imread(str(head)) for head in heads for _ in range(15)))
    library.enroll("Ten", next((data / "pointing04").glob("*/person101??+0+0.jpg")))
    library.index(clip)
    names = [path.name for path in library.keyframes("Ten", tmp_path / "out", mode="per-view").frames]
    views = [int(name[3:6]) for name in names]
    assert views == sorted(set(views))
    assert views[0] <= -60
    assert 0 in views
    assert views[-1] >= 60


def test_a_users_file_is_never_overwritten_and_a_repeat_adds_nothing(indexed, tmp_path):
    first = indexed.keyframes("Grace", tmp_path / "out")
    assert indexed.keyframes("Grace", tmp_path / "out") == first
    first.frames[0].write_text("retouched")
    assert indexed.keyframes("Grace", tmp_path / "out").frames[0] != first.frames[0]
    assert first.frames[0].read_text() == "retouched"


@pytest.mark.parametrize("mode", ["best", "per-view"])
@pytest.mark.parametrize(
    ("cause", "spoil"), [("does not exist", lambda p: p.unlink()), ("changed", lambda p: encode(p, frames([], 9)))]
)
def test_stored_pictures_stand_in_for_a_source_that_is_gone_or_changed(indexed, picnic, tmp_path, mode, cause, spoil):
    indexed.index(shutil.copy(picnic, source := tmp_path / "mine.mp4"))
    spoil(source)
    report = indexed.keyframes("Grace", tmp_path / "out", mode=mode, source=source)
    assert [(path, cause in text) for path, text in report.problems] == [(source, True)]
    assert {path.name[-10:] for path in report.frames} == {"_small.jpg"}
