import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from sample.clips import Visit, encode, frames
from sample.portraits import eileen, grace
from streamproc import Library
from streamproc.pipeline import changes
from tests.support import about, save_photo, spans

PICNIC = about(("Grace", 1, 4), ("Eileen", 2.5, 6), ("Grace", 6, 8))
LONG = about(("Grace", 5, 65), ("Grace", 77, 80), ("Eileen", 80, 83))


def counts(report):
    return report.indexed, report.unchanged, report.moved, len(report.problems)


@pytest.fixture
def mine(indexed, picnic, tmp_path):
    """A copy of the picnic that the test may change, known to the library."""
    (tmp_path / "disk").mkdir()
    path = Path(shutil.copy(picnic, tmp_path / "disk" / "mine.mp4"))
    assert counts(indexed.index(path)) == (0, 0, 1, 0)
    return path


def test_videos_and_photos_are_found_in_order_of_recording(indexed):
    assert spans(indexed.find()) == [("Eileen", 0, 0), *PICNIC]


def test_someone_who_is_not_enrolled_is_a_stranger(library, home, picnic):
    library.enroll("Grace", home / "people" / "Grace")
    report = library.index(picnic)
    assert [appearance.status for appearance in library.find()] == ["named", "stranger", "named"]
    assert ([(person.name, person.appearances) for person in report.people], report.unknown) == ([("Grace", 2)], 1)


def test_a_second_run_needs_no_models_and_changes_nothing(indexed, home, tmp_path):
    before = indexed.find()
    report = Library(models=tmp_path / "none").index(home / "videos", people=home / "people")
    assert counts(report) == (0, 2, 0, 0)
    assert indexed.find() == before


def test_a_moved_file_keeps_its_results_without_being_read_whole(indexed, mine, monkeypatch):
    before = indexed.find(source=mine)
    monkeypatch.delattr(changes, "checksum")
    moved = mine.parent.rename(mine.parent.with_name("other mount")) / mine.name
    assert counts(Library(models="none").index(moved.parent)) == (0, 0, 1, 0)
    assert indexed.find(source=mine.name) == [replace(appearance, source=moved) for appearance in before]


def test_an_unplugged_disk_loses_nothing(indexed, mine):
    shutil.rmtree(mine.parent)
    indexed.index(mine.parent)
    assert spans(indexed.find(source=mine)) == PICNIC


def test_a_changed_file_is_indexed_again_and_its_copy_is_not_affected(indexed, mine, picnic):
    encode(mine, frames([Visit(eileen().head, 0, 1)], 2))
    assert counts(indexed.index(mine)) == (1, 0, 0, 0)
    assert spans(indexed.find(source=mine)) == about(("Eileen", 0, 1))
    assert spans(indexed.find(source=picnic)) == PICNIC


def test_an_edit_that_the_fingerprint_misses_is_told_from_a_touch(library, tmp_path):
    path = save_photo(tmp_path / "a.bmp", grace().photo)
    library.index(path)
    os.utime(path, (1e9, 1e9))
    assert counts(library.index(path)) == (0, 1, 0, 0)
    fingerprint, content = changes.fingerprint(path), bytearray(path.read_bytes())
    content[50_000] ^= 0xFF
    path.write_bytes(content)
    assert changes.fingerprint(path) == fingerprint
    assert counts(library.index(path)) == (1, 0, 0, 0)
    assert [appearance.key_frame.path for appearance in library.find()] == list((library.folder / "frames").iterdir())


def test_two_files_that_swap_names_keep_their_results(indexed, tmp_path):
    a, b = save_photo(tmp_path / "x" / "a.png", grace().photo), save_photo(tmp_path / "x" / "b.png", eileen().photo)
    indexed.index(a.parent)
    spare = a.rename(a.with_name("c"))
    b.rename(a), spare.rename(b)
    assert counts(indexed.index(a.parent)) == (0, 0, 2, 0)
    assert [[appearance.person for appearance in indexed.find(source=path)] for path in (a, b)] == [
        ["Eileen"],
        ["Grace"],
    ]


def test_broken_files_are_reported_and_the_rest_is_indexed(indexed, tmp_path):
    folder = tmp_path / "videos"
    pictures = list(frames([Visit(grace().head, 0, 10, (0.2, 0.5), (0.8, 0.5))], 10))
    for name, options in (("cut off.mp4", {"movflags": "faststart"}), ("no index.mp4", {})):
        content = encode(folder / name, pictures, **options).read_bytes()
        (folder / name).write_bytes(content[: len(content) // 2])
    for name in ("text.jpg", "text.mov"):
        (folder / name).write_text(f"Dear {name}, " * 99)
    save_photo(folder / "whole.webp", eileen().photo)
    sources = {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}
    causes = {path.name: cause for path, cause in indexed.index(folder).problems}
    assert list(causes) == ["cut off.mp4", "no index.mp4", "text.jpg", "text.mov"]
    assert "cut off at 0:0" in causes["cut off.mp4"]
    assert "not a photo" in causes["text.jpg"]
    assert "not a video" in causes["text.mov"]
    assert spans(indexed.find(source=folder)) == about(("Grace", 0, 4.5), ("Eileen", 0, 0), within=1.5)
    assert sources == {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


def test_tracks_are_joined_across_stretches_but_not_across_a_cut(library, long_video, home):
    updates = []
    library.index(long_video, on_progress=lambda progress: updates.append(replace(progress)))
    assert spans(library.find()) == about((None, 5, 65), (None, 77, 80), (None, 80, 83))
    assert len(list((library.folder / "frames").iterdir())) == 3
    assert sum(path.stat().st_size for path in library.folder.glob("frames/*")) < 3 * 40_000
    assert len({update.bytes_done for update in updates}) == 7
    assert (updates[-1].bytes_done, updates[-1].video_seconds) == pytest.approx((updates[-1].bytes_total, 120))


def test_results_do_not_depend_on_the_number_of_jobs(long_video, tmp_path):
    results = []
    for jobs in (1, 3):
        (library := Library(tmp_path / str(jobs))).index(long_video, jobs=jobs)
        results.append([(a.start, a.end, a.key_frame.time, a.key_frame.box) for a in library.find()])
    assert results[0] == results[1]


def test_two_runs_at_once_record_everything_once(library, long_video, home):
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda _: library.index(long_video, people=home / "people", jobs=1), range(2)))
    assert spans(library.find()) == LONG
    assert len(list((library.folder / "frames").iterdir())) == 3


def test_the_library_does_not_index_itself(indexed):
    assert counts(indexed.index(indexed.folder.parent)) == (0, 0, 0, 0)


def test_real_footage_names_the_enrolled_and_nobody_else(library, data):
    signers = data / "videos" / "signers"
    for name in "abe":
        library.enroll(name, sorted((signers / name).iterdir())[-1])
    library.index(signers, *(data / "videos").glob("no-faces-*"))
    expected = [(clip, clip.parent.name if clip.parent.name in "abe" else None) for clip in signers.glob("*/*")]
    assert sorted((a.source, a.person) for a in library.find()) == sorted(expected)


def test_a_link_does_not_displace_its_file_and_is_dropped_when_it_goes(indexed, mine):
    (link := mine.with_name("best.mp4")).symlink_to(mine)
    indexed.index(mine, link)
    assert counts(indexed.index(mine, link)) == (0, 2, 0, 0)
    link.unlink()
    indexed.index(mine.parent)
    assert {appearance.source for appearance in indexed.find(source=mine.parent)} == {mine}


def test_a_slide_show_is_timed_by_how_long_each_picture_stays(indexed, tmp_path):
    slides = frames([Visit(grace().head, 1, 2)], 4, rate=1)
    indexed.index(path := encode(tmp_path / "slides.mp4", slides, times=[0, 250, 400, 500].__getitem__))
    assert spans(indexed.find(source=path)) == about(("Grace", 10, 16))
