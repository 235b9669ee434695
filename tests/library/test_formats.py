"""A library as release 0.1.0 wrote it; `formats/make_1.py` tells its story."""

import json
import os
import sqlite3
import subprocess
import tarfile
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil
import pytest

from streamproc import Library, LibraryError
from streamproc.library import formats
from streamproc.library.database import open_library
from tests.programs import wait_for
from tests.support import STREAMPROC, about, run, spans


@pytest.fixture
def old(tmp_path):
    with tarfile.open(Path(__file__).with_name("formats") / "1.tar.xz") as archive:
        archive.extractall(tmp_path / "old", filter="data")
    return tmp_path / "old"


@pytest.fixture
def read_only(old, monkeypatch):
    folder, access = old / "library", os.access
    folder.chmod(0o500)
    # Modes do not bind root.
    monkeypatch.setattr(os, "access", lambda path, mode: not (path == folder and mode & os.W_OK) and access(path, mode))
    yield Library(folder)
    folder.chmod(0o700)


def query(folder, sql):
    with closing(sqlite3.connect(folder / "library.db")) as connection:
        return connection.execute(sql).fetchall()


def columns_of(folder):
    tables = query(folder, "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    return {table: ", ".join(row[1] for row in query(folder, f"PRAGMA table_info({table})")) for (table,) in tables}


def rows_of(folder, columns):
    return {
        table: query(folder, f"SELECT {names} FROM {table} ORDER BY 1, {names}") for table, names in columns.items()
    }


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_finds_as_released(printed, old):
    def facts(row):
        return [row[key] for key in ("id", "person", "source", "start", "end", "score")], row["key_frame"]["box"]

    assert list(map(facts, json.loads(printed))) == list(map(facts, json.loads((old / "found.json").read_bytes())))


def test_the_upgrade_keeps_every_row_and_gives_the_schema_of_a_new_library(old, library):
    folder = old / "library"
    columns = columns_of(folder)
    before = rows_of(folder, columns)
    assert query(folder, "PRAGMA user_version") == [(1,)]
    assert all(before.values())
    assert_finds_as_released(run("find", "--json", "--data", folder).stdout, old)
    assert rows_of(folder, columns) == before
    assert query(folder, "PRAGMA user_version") == [(formats.FORMAT_VERSION,)]
    assert query(folder, "PRAGMA integrity_check") == [("ok",)]
    assert query(folder, "PRAGMA foreign_key_check") == []
    with open_library(library.folder, create=True):
        schema = "SELECT name, sql FROM sqlite_master ORDER BY name"
        assert query(folder, schema) == query(library.folder, schema)


def test_an_earlier_scan_is_done_anew_and_the_forgotten_stay_forgotten(old):
    library = Library(old / "library")
    assert library.reference_size() == (1, 1)
    report = library.index(old / "videos", people=old / "people", jobs=1)
    # Ada was forgotten in the picnic, so only the walk is read again.
    assert report.video_seconds == pytest.approx(60, abs=1)
    assert "'Ada' was forgotten" in report.enrolment.notes[0]
    assert spans(library.find(source=old / "videos" / "*picnic.mp4")) == about(("Grace", 0, 2))
    assert spans(library.find(source=old / "videos" / "*walk.mp4")) == about(("Grace", 2, 4), ("Zoë", 50, 52))


def test_several_programs_can_open_it_at_once(old):
    command = [*STREAMPROC, "find", "--json", "--data", old / "library"]
    with closing(sqlite3.connect(old / "library" / "library.db", isolation_level=None)) as holder:
        # While this lock is held each of them reads format 1, and sets out to upgrade it.
        holder.execute("BEGIN IMMEDIATE")
        programs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(4)]
        for program in programs:
            wait_for(partial(has_opened, program), "a program to open the library")
    for program in programs:
        assert_finds_as_released(program.communicate()[0], old)
        assert program.returncode == 0


def has_opened(program):
    return any(file.path.endswith("-shm") for file in psutil.Process(program.pid).open_files())


def test_an_upgrade_that_fails_leaves_format_1(old):
    folder = old / "library"
    query(folder, "CREATE TABLE events (in_the_way)")
    before = columns_of(folder)
    with pytest.raises(LibraryError):
        Library(folder).find()
    assert (columns_of(folder), query(folder, "PRAGMA user_version")) == (before, [(1,)])


def test_a_read_only_folder_is_searched_and_backed_up_and_never_written(read_only, tmp_path):
    before = files_of(read_only.folder)
    found = spans(read_only.find())
    assert [person for person, _, _ in found] == ["Zoë", "Grace", "Grace"]
    assert [person.name for person in read_only.people()] == ["Grace", "Zoë"]
    assert read_only.cameras() == read_only.groups() == []
    read_only.backup(tmp_path / "copy")
    assert spans(Library(tmp_path / "copy").find()) == found
    with pytest.raises(LibraryError):
        read_only.forget("Zoë")
    assert files_of(read_only.folder) == before


@pytest.mark.parametrize("first_use", [Library.appearances_of, Library.group, Library.hide])
def test_the_unknown_have_groups_at_the_first_use(old, first_use):
    with closing(sqlite3.connect(old / "library" / "library.db")) as connection, connection:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute(
            "UPDATE tracks SET status = 'stranger' WHERE person_id = (SELECT id FROM people WHERE name = 'Grace')"
        )
        connection.execute("DELETE FROM people WHERE name = 'Grace'")
    assert first_use(library := Library(old / "library"), 1)
    assert [appearance.group for appearance in library.find()] == [None, 1, 1]
