"""The library's format. A new library and an old one come to it by the same steps: the scripts in `schema/`."""

import sqlite3
from pathlib import Path

from streamproc.library import merging

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"strp")


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def upgrade(connection: sqlite3.Connection) -> None:
    """Run the scripts of every later format, all or none."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        # Read under the lock: another program may have just done this.
        for version in range(version_of(connection) + 1, FORMAT_VERSION + 1):
            for script in sorted(Path(__file__).with_name("schema").glob(f"{version}-*.sql")):
                _run(connection, script.read_text("utf-8"))
        merging.catch_up(connection)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _run(connection: sqlite3.Connection, script: str) -> None:
    # `executescript` would commit first.
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            connection.execute(statement)
            statement = ""
