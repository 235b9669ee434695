"""Opening the library's folder: its database, its format version and its permissions."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from streamproc import settings
from streamproc.errors import LibraryBusyError, LibraryError
from streamproc.library import formats, merging

DATABASE_NAME = "library.db"
FRAMES_NAME = "frames"
LISTED = "(SELECT value FROM json_each(?))"
"""For `id IN {LISTED}`, with `json.dumps(ids)`: SQLite limits the number of parameters."""


class Database:
    """An open library. The other modules of this package take it as their first argument."""

    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder = folder
        self.frames = folder / FRAMES_NAME
        self.model_path = folder / "trained.npz"
        self.execute = connection.execute
        self.executemany = connection.executemany
        self._connection = connection

    @property
    def is_writable(self) -> bool:
        return os.access(self.folder, os.W_OK)

    def value(self, query: str, parameters: Iterable[object] = ()) -> Any:
        """The first column of the first row, or None."""
        row = self.execute(query, tuple(parameters)).fetchone()
        return row and row[0]

    def insert(self, table: str, **columns: object) -> int:
        marks = ", ".join("?" * len(columns))
        cursor = self.execute(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", tuple(columns.values()))
        return cursor.lastrowid or 0

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction that keeps other writers out from its start, so that what it read still holds."""
        self.execute("BEGIN IMMEDIATE")
        with self._connection:
            yield
            merging.catch_up(self._connection)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A transaction that sees the library as of its start, and keeps nobody out."""
        self.execute("BEGIN")
        with self._connection:
            self.value("SELECT 1 FROM state")  # The first read fixes what it sees.
            yield

    def wait_for_locks(self, seconds: float) -> None:
        """Then `open_library` raises `LibraryBusyError`."""
        self.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    def frame_path(self, track_id: int) -> Path:
        return self.frames / f"{track_id}.jpg"

    def write_frame(self, track_id: int, jpeg: bytes) -> None:
        """Whole or not at all. Call it within `writing`, which keeps the temporary name to one program."""
        partial = self.frames / "partial"
        try:
            write_private(partial, jpeg)
            partial.replace(self.frame_path(track_id))
        except OSError:
            partial.unlink(missing_ok=True)
            raise

    def copy_to(self, file: Path) -> None:
        """The database, as this connection sees it."""
        file.touch(mode=0o600, exist_ok=False)
        with closing(sqlite3.connect(file)) as copy:
            self._connection.backup(copy)

    def discard_model(self) -> None:
        self.model_path.unlink(missing_ok=True)

    def tidy(self) -> None:
        """Remove the key frames of tracks that are gone, and give free pages back to the disk."""
        with self.writing():
            kept = {f"{track_id}.jpg" for (track_id,) in self.execute("SELECT id FROM tracks")}
            for name in set(os.listdir(self.frames)) - kept:
                if name.removesuffix(".jpg").isdigit() or name == "partial":
                    (self.frames / name).unlink()
        self.shrink()

    def shrink(self) -> None:
        # `execute` would free a single page.
        self._connection.executescript("PRAGMA incremental_vacuum")

    def purge(self) -> None:
        """Leave nothing that was deleted in any of the library's files."""
        self.tidy()
        self.execute("VACUUM")
        if self.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            raise LibraryError(
                "Erased, but another program is reading the library, so traces remain in its log. "
                "They go when every program has closed the library."
            )


@contextmanager
def open_library(folder: Path, create: bool = False) -> Iterator[Database]:
    """Without `create`, a library that does not exist reads as an empty one."""
    file = folder / DATABASE_NAME
    try:
        if create and not file.exists():
            _make_folder(folder)
        with closing(_connect(file)) as connection:
            database = Database(folder, connection)
            _prepare(database, connection)
            if create:
                database.frames.mkdir(mode=0o700, exist_ok=True)
            yield database
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except (sqlite3.DatabaseError, OSError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
            raise LibraryBusyError(f"Another program keeps the library in {folder} locked. Try again later.") from None
        cause = getattr(error, "strerror", None) or error
        raise LibraryError(
            f"The library in {folder} cannot be used: {cause}. It needs a folder of yours on a local disk "
            "with room; choose another with --data, or restore it from a backup if it is damaged."
        ) from None


def require_library(folder: Path) -> None:
    """For what must not succeed on an empty one, as under a mistyped `--data`."""
    if not (folder / DATABASE_NAME).exists():
        raise LibraryError(f"There is no library in {folder}. Name its folder with --data.")


def _make_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        folder.chmod(0o700)
    elif (folder / FRAMES_NAME).exists() and not (folder / DATABASE_NAME).exists():
        raise LibraryError(f"{folder} is not a library, yet has a '{FRAMES_NAME}' folder. Choose another with --data.")
    # SQLite gives its side files the permissions of this one.
    (folder / DATABASE_NAME).touch(mode=0o600)


def _connect(file: Path) -> sqlite3.Connection:
    def connect(target: str) -> sqlite3.Connection:
        return sqlite3.connect(target, timeout=settings.LIBRARY_BUSY_S, isolation_level=None, uri=True)

    if not file.exists():
        return connect(":memory:")
    if os.access(file.parent, os.W_OK):
        return connect(file.as_uri())
    # A backup on a read-only disk can still be searched; one in an older format, through a temporary copy.
    stored = connect(f"{file.as_uri()}?immutable=1")
    if formats.version_of(stored) >= formats.FORMAT_VERSION:
        return stored
    with closing(stored):
        stored.backup(copy := connect(""))
    formats.upgrade(copy)
    copy.execute("PRAGMA query_only = ON")
    return copy


def _prepare(database: Database, connection: sqlite3.Connection) -> None:
    if not database.value("SELECT count(*) FROM sqlite_master"):
        _set_up(database)
    elif database.value("PRAGMA application_id") != formats.APPLICATION_ID:
        raise LibraryError(
            f"{database.folder / DATABASE_NAME} is another program's. Choose another folder with --data."
        )
    if (version := formats.version_of(connection)) > formats.FORMAT_VERSION:
        raise LibraryError(f"The library in {database.folder} has format {version}. Upgrade streamproc to open it.")
    if version < formats.FORMAT_VERSION:
        formats.upgrade(connection)
    for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = NORMAL"):
        database.execute(f"PRAGMA {pragma}")


def _set_up(database: Database) -> None:
    database.execute("PRAGMA auto_vacuum = INCREMENTAL")
    try:
        database.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        # This statement does not wait for a lock. Whoever holds it is running the same statement.
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise


def for_owner(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def write_private(path: Path, content: bytes) -> None:
    with open(path, "wb", opener=for_owner) as file:
        file.write(content)
