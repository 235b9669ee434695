import sqlite3
from contextlib import closing
from pathlib import Path

from streamproc.library import formats, sources
from streamproc.library.database import open_library


def test_the_upgrade_asks_for_a_new_scan_of_raw_streams_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "library.db")) as old, old:
        old.executescript((Path(formats.__file__).with_name("schema") / "1-files.sql").read_text())
        old.executescript(f"PRAGMA application_id = {formats.APPLICATION_ID}; PRAGMA user_version = 1")
        for source, path in enumerate([b"/a.H264", b"/a.264.mp4"], 1):
            old.execute("INSERT INTO sources (fingerprint, scan_version, complete) VALUES ('', 1, 1)")
            old.execute("INSERT INTO files VALUES (?, ?, 0, 0, 0)", [path, source])
    with open_library(tmp_path) as db:
        known = [sources.known_file(db, Path(path)) for path in ("/a.H264", "/a.264.mp4")]
    assert [file.source.is_current for file in known] == [False, True]
