import errno
import os

import pytest

from streamproc import Library, LibraryError, StreamprocError, UsageError
from streamproc.library import backups, tracks
from streamproc.library.database import Database, open_library
from tests.support import run, spans


def frames_of(folder):
    return {path.name: path.read_bytes() for path in (folder / "frames").iterdir()}


def test_a_backup_is_a_private_library_with_what_was_still_in_the_log(indexed, tmp_path):
    out, umask = tmp_path / "disk" / "copy", os.umask(0)
    try:
        with open_library(indexed.folder):
            indexed.rename("Grace", "Amazing")
            assert (indexed.folder / "library.db-wal").stat().st_size
            run("backup", out)
    finally:
        os.umask(umask)
    assert sorted(path.name for path in out.iterdir()) == ["frames", "library.db"]
    assert [path for path in (out, *out.rglob("*")) if path.stat().st_mode & 0o077] == []
    assert frames_of(out) == frames_of(indexed.folder)
    assert spans(Library(out).find()) == spans(indexed.find())
    assert Library(out).forget("Amazing").tracks == 2


def test_pictures_and_database_are_of_one_moment_whatever_is_written_meanwhile(indexed, tmp_path, monkeypatch):
    copy_frames, copy_to, moment = backups._copy_frames, Database.copy_to, {}

    def write(label):
        with open_library(indexed.folder) as db:
            with db.writing():
                first, second, *_ = tracks.all_ids(db)
                tracks.add(db, db.value("SELECT min(id) FROM sources"), tracks.load(db, first))
                tracks.remove(db, [first])
                db.write_frame(second, label)
            db.tidy()

    def copy_frames_then_write(db, into, copied):
        done = copy_frames(db, into, copied)
        if not copied:
            write(b"during the pictures")
            moment.update(frames_of(indexed.folder))
        return done

    monkeypatch.setattr(backups, "_copy_frames", copy_frames_then_write)
    monkeypatch.setattr(Database, "copy_to", lambda db, file: (write(b"during the database"), copy_to(db, file)))
    indexed.backup(tmp_path / "copy")
    assert frames_of(tmp_path / "copy") == moment != frames_of(indexed.folder)
    with open_library(tmp_path / "copy") as db:
        assert {f"{track}.jpg" for track in tracks.all_ids(db)} == set(moment)


def test_nothing_is_overwritten(indexed, tmp_path):
    (out := tmp_path / "copy").mkdir()
    indexed.backup(out)
    before = (out / "library.db").read_bytes()
    for taken in (out, out / "library.db", indexed.folder, indexed.folder / "frames" / "copy", ""):
        with pytest.raises(UsageError):
            indexed.backup(taken)
    assert (out / "library.db").read_bytes() == before


def test_a_full_disk_leaves_no_half_backup(indexed, tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Database, "copy_to", fail)
    with pytest.raises(StreamprocError, match=r"Cannot write to .*copy: No space"):
        indexed.backup(tmp_path / "copy")
    assert not (tmp_path / "copy").exists()


def test_a_mistyped_library_is_not_backed_up_as_an_empty_one(library, tmp_path):
    with pytest.raises(LibraryError, match="no library"):
        library.backup(tmp_path / "copy")
