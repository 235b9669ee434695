import os

import pytest

from streamproc import Problem
from streamproc.media.discovery import discover

WANTED = ["Zoë [1].png", "a.MP4", "raw/b.mov", "trip/c.jpg", "trip/raw/d.HEIC"]


@pytest.fixture
def folder(tmp_path):
    for name in [*WANTED, "notes.txt", "._a.MP4", "@eaDir/a.jpg", ".thumbnails/a.png", "lost+found/a.mp4"]:
        (tmp_path / "videos" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "videos" / name).write_text("content")
    return tmp_path / "videos"


def names(folder, *more, **options):
    return [file.path.relative_to(folder).as_posix() for file in discover([folder, *more], **options)]


def test_media_is_found_once_and_housekeeping_is_not(folder):
    (folder / "trip" / "loop").symlink_to(folder)
    assert names(folder, folder / "trip", folder / "a.MP4") == WANTED


def test_a_folder_is_known_by_its_own_path_rather_than_a_link(folder):
    (folder / "best").symlink_to(folder / "trip")
    assert names(folder) == WANTED


@pytest.mark.parametrize(
    ("pattern", "left_out"),
    [
        ("raw", ["raw/b.mov", "trip/raw/d.HEIC"]),
        ("trip/raw/", ["trip/raw/d.HEIC"]),
        ("**/raw/**", ["raw/b.mov", "trip/raw/d.HEIC"]),
        ("*/raw/*", ["raw/b.mov", "trip/raw/d.HEIC"]),
        ("*.mp4", ["a.MP4"]),
        ("{folder}/raw", ["raw/b.mov"]),
        ("./videos/raw", ["raw/b.mov"]),
        ("Zoe\u0308 [1].png", ["Zoë [1].png"]),
        ("test_*", []),
    ],
)
def test_exclude_takes_names_paths_and_globs(folder, monkeypatch, pattern, left_out):
    monkeypatch.chdir(folder.parent)
    assert names(folder, exclude=[pattern.format(folder=folder)]) == [name for name in WANTED if name not in left_out]


def test_what_cannot_be_read_is_a_problem(tmp_path):
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "dangling.mp4").symlink_to("nowhere")
    os.mkfifo(tmp_path / "pipe.mp4")
    found = list(discover([tmp_path, tmp_path / "missing"]))
    assert all(isinstance(item, Problem) for item in found)
    causes = [item.cause.split(";")[0] for item in found]
    assert causes == ["it does not exist", "it is empty", "it is not a regular file", "it does not exist"]
