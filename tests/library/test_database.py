import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from streamproc import Library, LibraryError
from streamproc.library.database import open_library


def test_only_the_owner_can_read_it(library, home):
    library.folder.mkdir(0o755)
    umask = os.umask(0)
    try:
        with open_library(library.folder, create=True):
            library.index(home / "videos" / "stills")
            paths = [library.folder, *library.folder.rglob("*")]
            assert {"library.db-wal", "1.jpg"} <= {path.name for path in paths}
            assert [path for path in paths if path.stat().st_mode & 0o077] == []
    finally:
        os.umask(umask)


def test_reading_makes_no_library(library):
    assert library.find() == library.people() == []
    assert not library.folder.exists()


def test_many_can_create_it_at_once(library):
    def create(_):
        with open_library(library.folder, create=True) as db:
            return db.value("SELECT salt FROM state"), db.value("PRAGMA journal_mode")

    with ThreadPoolExecutor(8) as threads:
        ((_, mode),) = set(threads.map(create, range(8)))
    assert mode == "wal"


def test_a_newer_format_is_refused(indexed):
    with closing(sqlite3.connect(indexed.folder / "library.db")) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(LibraryError, match="Upgrade"):
        indexed.find()


def test_a_damaged_database_is_reported_and_left_alone(library):
    library.folder.mkdir()
    (library.folder / "library.db").write_text("not a database" * 99)
    with pytest.raises(LibraryError, match="backup"):
        library.find()
    assert (library.folder / "library.db").read_text() == "not a database" * 99


def test_a_users_own_frames_folder_is_never_taken_over(tmp_path, home):
    (tmp_path / "frames").mkdir()
    (tmp_path / "frames" / "1.jpg").write_text("mine")
    with pytest.raises(LibraryError, match="not a library"):
        Library(tmp_path).index(home / "videos")
    assert (tmp_path / "frames" / "1.jpg").read_text() == "mine"
