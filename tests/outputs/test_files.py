import errno
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamproc.errors import StreamprocError
from streamproc.outputs.files import drafts_in, file_stem, write_new


@pytest.fixture(params=["with links", "without links"])
def folder(request, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if request.param == "without links":
        monkeypatch.setattr(os, "link", refuse)
    return tmp_path


def test_a_taken_name_gets_a_number_and_a_repeat_adds_nothing(folder):
    (folder / "a.txt").write_text("mine")
    (folder / "a-2.txt").symlink_to(folder / "elsewhere")
    (folder / "a-3.txt").mkdir()
    assert [write_new(folder, "a", ".txt", b"ours").name for _ in range(2)] == ["a-4.txt", "a-4.txt"]
    assert sorted(os.listdir(folder)) == ["a-2.txt", "a-3.txt", "a-4.txt", "a.txt"]
    assert [(folder / name).read_text() for name in ("a.txt", "a-4.txt")] == ["mine", "ours"]


def test_an_interruption_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), drafts_in(tmp_path) as drafts:
        (drafts / "half").write_text("half")
        raise KeyboardInterrupt
    assert not os.listdir(tmp_path)


def test_a_file_in_the_place_of_the_folder_is_told(tmp_path):
    (tmp_path / "out").touch()
    with pytest.raises(StreamprocError, match="Choose another folder"):
        write_new(tmp_path / "out", "a", ".txt", b"")


@given(st.text())
def test_any_text_makes_one_short_part_of_a_name(text):
    name = f"x_{file_stem(text)}.mp4"
    assert Path(name).name == name
    assert len(name.encode()) < 110
    assert not set(name) & set('<>:"/\\|?*\0\n')
