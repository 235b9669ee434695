import json
import os
import shutil
import unicodedata

import pytest

from sample.portraits import eileen, grace
from tests.flashes import ffmpeg
from tests.support import about, run, save_photo, spans

PICNIC = about(("Grace", 1, 4), ("Eileen", 2.5, 6), ("Grace", 6, 8))


def copied(source, *paths):
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, path)
    return paths


def places(library):
    return {appearance.source for appearance in library.find()}


@pytest.mark.parametrize("preallocated", [False, True])
def test_a_file_that_was_being_copied_is_whole_after_the_next_run(indexed, picnic, tmp_path, preallocated):
    ffmpeg("-i", picnic, "-c", "copy", path := tmp_path / "arriving.mts")
    content, pictures = path.read_bytes(), len(list((indexed.folder / "frames").iterdir()))
    path.write_bytes(content[: len(content) // 3].ljust(len(content) * preallocated, b"\0"))
    indexed.index(path)
    assert {appearance.person for appearance in indexed.find(source=path)} >= {"Grace"}
    path.write_bytes(content)
    assert indexed.index(path).problems == []
    assert spans(indexed.find(source=path)) == PICNIC
    assert len(list((indexed.folder / "frames").iterdir())) == pictures + 3


def test_a_file_that_changes_while_it_is_read_leaves_nothing_wrong_for_its_copy(indexed, tmp_path):
    first, second = copied(save_photo(tmp_path / "x.png", grace().photo), tmp_path / "a/1.png", tmp_path / "a/2.png")
    changes = [lambda: save_photo(first, eileen().photo)]
    report = indexed.index(first.parent, on_progress=lambda _: changes and changes.pop()())
    assert "changed while it was read" in report.problems[0].cause
    assert indexed.index(first.parent).problems == []
    assert [[found.person for found in indexed.find(source=path)] for path in (first, second)] == [
        ["Eileen"],
        ["Grace"],
    ]


def test_an_empty_mount_point_loses_nothing_though_its_files_have_copies(indexed, picnic, tmp_path):
    on_disk, at_home = copied(picnic, tmp_path / "disk" / "a.mp4", tmp_path / "home" / "a.mp4")
    (link := at_home.with_name("link.mp4")).symlink_to(on_disk)
    indexed.index(on_disk.parent, at_home.parent)
    before = indexed.find()
    on_disk.unlink()
    os.utime(at_home)
    assert [problem.path for problem in indexed.index(on_disk.parent, at_home.parent).problems] == [link]
    assert indexed.find() == before


def test_a_move_takes_the_place_of_one_copy_only(indexed, picnic, tmp_path):
    unplugged, moved = copied(picnic, tmp_path / "disk" / "a.mp4", tmp_path / "home" / "b.mp4")
    indexed.index(unplugged, moved)
    before = places(indexed)
    shutil.rmtree(unplugged.parent)
    indexed.index(folder := moved.parent.rename(tmp_path / "new"))
    assert places(indexed) == before - {moved} | {folder / moved.name}


def test_a_move_leaves_the_copy_of_the_same_name_on_an_unplugged_disk(indexed, picnic, tmp_path):
    unplugged, moved = copied(picnic, tmp_path / "disk" / "a.mp4", tmp_path / "home" / "a.mp4")
    indexed.index(unplugged, moved)
    before = places(indexed)
    shutil.rmtree(unplugged.parent)
    (sorted_ := moved.parent / "sorted").mkdir()
    indexed.index(target := moved.rename(sorted_ / moved.name))
    assert places(indexed) == before - {moved} | {target}


def test_a_disk_that_is_pulled_in_mid_run_costs_only_what_was_unread(indexed, long_video, tmp_path):
    (path,) = copied(long_video, tmp_path / "disk" / "long.mp4")

    def pull(progress):
        if progress.bytes_done and path.exists():
            path.parent.rename(tmp_path / "away")

    (problem,) = indexed.index(path.parent, jobs=1, on_progress=pull).problems
    assert "disk is connected" in problem.cause
    (tmp_path / "away").rename(path.parent)
    assert 0 < indexed.index(path.parent).video_seconds < 110
    assert spans(indexed.find(source=path)) == about(("Grace", 5, 65), ("Grace", 77, 80), ("Eileen", 80, 83))


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_names_work_in_either_unicode_form_and_in_none(tmp_path, stored, typed):
    def name(text, form=stored):
        return unicodedata.normalize(form, text)

    photo = save_photo(tmp_path / "people" / name("Zoë") / "1.JPG", grace().photo)
    paths = name("Noël/été.JPG"), name("Noël/ratées/a.jpg"), os.fsdecode(b"No\xebl/\xe9t\xe9.JPG")
    kept, _, latin = copied(photo, *(tmp_path / "photos" / path for path in paths))
    run("index", tmp_path / "photos", "--people", tmp_path / "people", "--exclude", name("RATÉES", typed))
    for source, expected in ((name("noël", typed), [kept]), (name("été", typed), [kept]), (latin, [latin])):
        found = json.loads(run("find", name("zoë", typed), "--source", source, "--json").stdout)
        assert [appearance["source"] for appearance in found] == list(map(str, expected))
    run("keyframes", name("Zoë", typed), "--source", latin, "--out", tmp_path / "out")
    assert len(list((tmp_path / "out").iterdir())) == 2
