"""Files that other programs find by a fixed name beside a video or photo, so that a taken name cannot be avoided.

Each carries a hash of itself. That tells a file that we wrote and nobody edited from one that is the user's.
"""

import hashlib
import os
import re
from pathlib import Path

from streamproc.outputs.files import drafts_in, move_new
from streamproc.settings.export import MAX_COMPANION_BYTES

SEAL = "streamproc " + "0" * 32
"""Goes into the text, before any name, where readers ignore it."""
_SEALED = re.compile(rb"streamproc [0-9a-f]{32}")


def place(path: Path, text: str, update: bool) -> str | None:
    """Write the file, unless it exists. Gives the reason if other content stays there."""
    content = _sealed(text.encode())
    existing = _read(path)
    if existing == content:
        return None
    if existing is not None and not _is_ours(existing):
        return "it exists, and is another program's or was edited"
    if existing is not None and not update:
        return "it is an earlier export; renew it with --update"
    with drafts_in(path.parent) as drafts:
        (draft := drafts / "draft").write_bytes(content)
        (move_new if existing is None else os.replace)(draft, path)
    return None


def withdraw(path: Path) -> bool:
    """Remove the file if it is an export that nobody edited."""
    if ours := _is_ours(_read(path) or b""):
        path.unlink()
    return ours


def _read(path: Path) -> bytes | None:
    """None if the name is free. What cannot be ours, such as a link or a folder, reads as empty."""
    if not os.path.lexists(path):
        return None
    could_be_ours = not path.is_symlink() and path.is_file() and path.stat().st_size <= MAX_COMPANION_BYTES
    return path.read_bytes() if could_be_ours else b""


def _sealed(content: bytes) -> bytes:
    return content.replace(SEAL.encode(), b"streamproc " + hashlib.sha256(content).hexdigest()[:32].encode(), 1)


def _is_ours(content: bytes) -> bool:
    blank, seals = _SEALED.subn(SEAL.encode(), content, count=1)
    return seals == 1 and _sealed(blank) == content
