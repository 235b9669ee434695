import shutil

import cv2
import pytest

from sample.clips import Visit, frames
from sample.portraits import eileen, grace
from streamproc import UnknownPersonError, settings
from streamproc.library import crops
from streamproc.library.database import open_library
from tests.support import about, both, save_photo, spans


def everything_in(library):
    return b"".join(path.read_bytes() for path in library.folder.rglob("*") if path.is_file())


def test_nothing_of_them_remains_in_any_file(indexed):
    theirs = indexed.find("Grace")
    # Held open, as by another program, so that closing does not clear the log for us.
    with open_library(indexed.folder) as db:
        stored = [crop for appearance in theirs for crop in crops.of_track(db, appearance.id)]
        traces = [b"Grace", b"grace", crops.of_people(db).descriptors[-1].tobytes()[:64]]
        traces += [part for crop in stored for part in (crop.jpeg[-300:-260], crop.descriptor.tobytes()[:64])]
        traces += [appearance.key_frame.path.read_bytes() for appearance in theirs]
        before = everything_in(indexed)
        assert sum(trace in before for trace in traces) >= len(traces) - 2  # some straddle two pages
        report = indexed.forget("Grace")
        after = everything_in(indexed)
    assert [trace[:20] for trace in traces if trace in after] == []
    assert (report.samples, report.tracks, report.sources) == (1, 2, 1)
    assert spans(indexed.find()) == about(("Eileen", 0, 0), ("Eileen", 2.5, 6))


def test_a_dry_run_counts_the_same_and_erases_nothing(indexed):
    before = indexed.find()
    preview = indexed.forget("grace", dry_run=True)
    assert indexed.find() == before
    assert indexed.forget("Grace") == preview


def test_a_new_release_does_not_look_again_where_someone_was_forgotten(indexed, home):
    indexed.forget("Grace")
    with open_library(indexed.folder) as db:
        db.execute("UPDATE sources SET scan_version = ?", [settings.SCAN_VERSION - 1])
    report = indexed.index(home / "videos")
    assert (report.indexed, report.unchanged, report.video_seconds) == (1, 1, 0)


def test_neither_the_people_folder_nor_a_better_scan_brings_them_back(indexed, home, picnic, tmp_path):
    indexed.forget("Grace")
    with open_library(indexed.folder) as db:
        db.execute("UPDATE sources SET scan_version = 0")
    report = indexed.index(shutil.copy(picnic, tmp_path / "copy.mp4"), people=home / "people")
    assert report.indexed == 1
    assert "forgotten" in report.enrolment.notes[0]
    assert {appearance.person for appearance in indexed.find()} == {"Eileen"}
    with pytest.raises(UnknownPersonError):
        indexed.find("Grace")


def test_enroll_brings_them_back(indexed, home):
    indexed.forget("Grace")
    assert "index" in indexed.enroll("Grace", home / "people" / "Grace").notes[0]
    assert indexed.index(home / "videos", people=home / "people").indexed == 1
    assert spans(indexed.find(source="*.mp4")) == about(("Grace", 1, 4), ("Eileen", 2.5, 6), ("Grace", 6, 8))


def test_their_face_goes_from_other_peoples_key_frames(indexed, tmp_path):
    indexed.index(photo := save_photo(tmp_path / "both.png", both()))
    hers, other = indexed.find(source=photo)

    def brightness(appearance):
        picture = cv2.imread(str(other.key_frame.path))
        x, y, width, height = (round(n * picture.shape[1] / 960) for n in appearance.key_frame.box)
        return picture[y : y + height, x : x + width].mean()

    before = brightness(hers), brightness(other)
    indexed.forget(hers.person)
    assert brightness(hers) < 3 < before[0]
    assert brightness(other) == pytest.approx(before[1], abs=2)


def test_the_same_photo_under_another_name_brings_them_back_too(indexed, home):
    indexed.forget("Grace")
    indexed.enroll("Amazing", home / "people" / "Grace")
    indexed.index(home / "videos")
    assert len(indexed.find("Amazing")) == 2


def test_a_sample_keeps_no_second_face(library, tmp_path):
    visits = [Visit(grace().head, 0, 1, height=0.6), Visit(eileen().head, 0, 1, (0.63, 0.5), height=0.2)]
    library.enroll("Grace", save_photo(tmp_path / "a.png", next(frames(visits, 1, size=(960, 540)))))
    with open_library(library.folder) as db:
        ((_, _, sample),) = crops.samples(db)
    image, _ = sample.picture()
    assert image[100:124, 175:205].max() < 8 < image[100:124, 100:124].mean()
