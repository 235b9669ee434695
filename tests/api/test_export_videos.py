import os
import re
import shutil

import av
import pytest

from streamproc import Library
from streamproc.errors import MediaError
from streamproc.library import cameras, tracks, visits
from streamproc.library.database import open_library
from streamproc.media.stretches import video_layout
from tests.flashes import FORMS, beeps_in, expected, film, flashes_in, pictures_of
from tests.support import difference

NAME = '<b>=1+1 "Zoë"/.. --> & |'


@pytest.fixture(scope="module")
def archive(home, tmp_path_factory):
    """A video of Grace for each year from 2001, each in another form."""
    folder = tmp_path_factory.mktemp("archive")
    for year, form in enumerate(FORMS, 2001):
        film(folder / "videos" / f"{year}-06-01 {form}", form)
    library = Library(folder / "library")
    assert not library.index(folder / "videos", people=home / "people", jobs=1).problems
    return library


def seconds_of(path):
    with av.open(str(path)) as movie:
        return [float(stream.duration * stream.time_base) for stream in movie.streams]


def test_highlights_keep_sound_and_picture_together_across_every_form(archive, tmp_path):
    report = archive.export_highlights("Grace", tmp_path / "grace.mp4", length=33.3)
    assert (report.files, report.problems) == ([tmp_path / "grace.mp4"], [])
    assert [moment.recorded.year for moment in report.moments] == list(range(2001, 2001 + len(FORMS)))
    assert seconds_of(report.files[0]) == pytest.approx([33.3, 33.3], abs=0.025)
    flashes, beeps, clock = flashes_in(report.files[0]), beeps_in(report.files[0]), 0
    for moment, form in zip(report.moments, FORMS.values(), strict=True):
        # A cut may fall within a flash, so those at the very edges do not count.
        wanted = [clock + 0.1 + time for time in expected(moment.start + 0.1, moment.end - 0.1)]
        assert len(wanted) >= 2
        for time in wanted:
            flash = min(flashes, key=lambda flash: abs(flash - time))
            assert flash == pytest.approx(time, abs=0.02), form
            assert any(abs(beep - flash) < 0.035 for beep in beeps) != form.silent, form
        clock += moment.end - moment.start
    assert all(any(abs(beep - flash) < 0.25 for flash in flashes) for beep in beeps)


def test_every_form_is_upright_and_undistorted(archive, tmp_path):
    progress = []
    report = archive.export_highlights(
        "Grace", tmp_path, length=18, size=(320, 240), on_progress=lambda *done: progress.append(done)
    )
    shown = pictures_of(report.files[0])
    faces = [picture[60:230, 75:245] for _, picture in shown[len(shown) // 18 :: len(shown) // 9]]
    assert len(faces) == len(FORMS)
    assert max(difference(face, faces[0]) for face in faces) < 8
    assert progress == [(done, len(FORMS)) for done in range(len(FORMS) + 1)]


def test_a_period_with_little_footage_gives_all_of_it_and_says_so(archive, tmp_path):
    report = archive.export_highlights("Grace", tmp_path, since="2004", until="2005", jobs=1)
    assert [moment.recorded.year for moment in report.moments] == [2004, 2005]
    assert seconds_of(report.files[0]) == pytest.approx([12, 12], abs=0.2)
    assert "less footage" in report.notes[0]


def test_clips_are_padded_named_safely_and_never_overwrite(indexed, tmp_path):
    indexed.rename("Grace", NAME)
    report = indexed.export_clips(NAME, out := tmp_path / "out", padding=0.5, jobs=1)
    assert sorted(out.iterdir()) == report.files
    assert all(re.fullmatch(r'2019-07-14_.*picnic_0h00m[^<>"|]+Zoë[^<>"|]+', path.name) for path in report.files)
    assert [seconds_of(path)[0] for path in report.files] == pytest.approx([4, 3], abs=0.25)
    assert pictures_of(report.files[0])[0][1].shape == (540, 960, 3)
    assert video_layout(report.files[0]).recorded == pytest.approx(report.moments[0].recorded.timestamp(), abs=1)
    report.files[0].write_text("my own cut")
    again = indexed.export_clips(NAME, out, padding=0.5, jobs=1)
    assert report.files[0].read_text() == "my own cut"
    assert again.files == [report.files[0].with_stem(f"{report.files[0].stem}-2"), report.files[1]]


def test_other_footage_takes_the_place_of_files_that_are_gone_changed_or_broken(library, home, tmp_path):
    sources = [film(tmp_path / "v" / f"{year}-01-01", form) for year, form in enumerate(list(FORMS)[:4], 2001)]
    copy = shutil.copy(sources[3], tmp_path / "v" / "2003-12-01 copy.mp4")
    library.index(tmp_path / "v", people=home / "people", jobs=1)
    sources[0].unlink()
    copy.unlink()
    sources[2].write_bytes(b"another video")
    # Rot that neither the size nor the date shows.
    status = sources[1].stat()
    sources[1].write_bytes(bytes(status.st_size))
    os.utime(sources[1], ns=(status.st_atime_ns, status.st_mtime_ns))
    report = library.export_highlights("Grace", tmp_path / "out", length=5, jobs=1)
    causes = dict(report.problems)
    assert causes.keys() == set(sources[:3])
    assert all(word in causes[path] for path, word in zip(sources, ["not exist", "damaged", "changed"], strict=False))
    assert {moment.source for moment in report.moments} == {sources[3]}
    assert seconds_of(report.files[0])[0] == pytest.approx(5, abs=0.02)


def test_photos_and_cameras_are_told_or_shown_as_stills(indexed, tmp_path):
    with open_library(indexed.folder) as db, db.writing():
        track = tracks.load(db, indexed.find("Eileen")[1].id)
        visits.store(db, cameras.register(db, "door", None, 5), "visit", 1, track)
    indexed.enroll("Eileen", indexed.find("Eileen")[0].source)
    [visit] = indexed.find("Eileen", source="door")
    with pytest.raises(MediaError, match="camera"):
        indexed.clip(visit)
    assert indexed.export_clips("Eileen", tmp_path / "none", source="door").notes == [
        "Left out the appearances on cameras, of which no video is kept: 1."
    ]
    assert "photos: 1" in indexed.export_highlights("Eileen", tmp_path / "none", source="stills").notes[0]
    assert not (tmp_path / "none").exists()
    report = indexed.export_highlights("Eileen", tmp_path, length=6, stills=True, jobs=1)
    assert [moment.source.suffix for moment in report.moments] == ["", ".JPG", ".mp4"]
    assert seconds_of(report.files[0]) == pytest.approx([6, 6], abs=0.025)
