"""How long `index` takes when nothing has changed: 20,000 files with as many tracks, and 500 people's photos."""

import os
import shutil
from pathlib import Path

from benchmarks.harness import STREAMPROC, measure, report, scratch
from benchmarks.scale_library import synthetic
from streamproc.library import sources
from streamproc.library.database import Database, open_library
from streamproc.media.identity import fingerprint

FILES, FILES_PER_FOLDER, PHOTO_BYTES = 20_000, 20, 3_000_000


def run(seed: int) -> None:
    """Nothing is decoded, so the files need no real content."""
    with scratch() as folder:
        library = shutil.copytree(synthetic(FILES), folder / "library")
        with open_library(library, create=True) as db, db.writing():
            _lay_out_archive(db, folder / "archive")
            _lay_out_people(db, folder / "people")
        for name, options in (("index", []), ("index --people", ["--people", folder / "people"])):
            # The better of two, since the first waits for the library's copy to reach the disk.
            runs = [measure(*STREAMPROC, "index", folder / "archive", *options, "--data", library) for _ in range(2)]
            done = min(runs, key=lambda one: one.wall)
            report(f"{name}, {FILES:,} unchanged files (s)", done.wall, most=3)


def _lay_out_archive(db: Database, archive: Path) -> None:
    """A file for each of the library's videos, and photos without faces for the rest."""
    videos = [source for (source,) in db.execute("DELETE FROM files RETURNING source_id").fetchall()]
    for number in range(FILES):
        event, is_video = number // FILES_PER_FOLDER, number < len(videos)
        path = archive / str(2000 + event % 25) / f"event {event}" / f"IMG_{number}.{'MOV' if is_video else 'JPG'}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(str(number))
        source, status = videos[number] if is_video else sources.add(db, f"photo {number}").id, path.stat()
        sources.complete(db, source)
        sources.link(db, path, source, status.st_size, status.st_mtime_ns, status.st_mtime)


def _lay_out_people(db: Database, people: Path) -> None:
    for person, name, key in db.execute("SELECT id, name, key FROM people").fetchall():
        (path := people / name / "portrait.jpg").parent.mkdir(parents=True)
        path.write_text(name)
        os.truncate(path, PHOTO_BYTES)
        db.execute(
            "UPDATE enrolments SET path = ?, fingerprint = ?, folder_key = ? WHERE person_id = ?",
            [os.fsencode(path), fingerprint(path), key, person],
        )
