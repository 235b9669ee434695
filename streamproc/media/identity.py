"""Telling files apart by their content, wherever they lie."""

import hashlib
from pathlib import Path

from streamproc import settings
from streamproc.media import heartbeat

_PIECE_BYTES = 2**18


def fingerprint(path: Path) -> str:
    """A hash of the size and of blocks spread over the file: quick, whatever its length.

    Libraries store these, so the method cannot change without a migration.
    """
    blocks, block_size = settings.FINGERPRINT_BLOCKS, settings.FINGERPRINT_BLOCK_BYTES
    with path.open("rb", buffering=0) as file:
        size = file.seek(0, 2)
        hashed = hashlib.sha256(str(size).encode())
        for block in range(blocks):
            file.seek(max(0, size - block_size) * block // (blocks - 1))
            hashed.update(file.read(block_size))
    return hashed.hexdigest()


def checksum(path: Path) -> str:
    """A hash of every byte, which tells a file edited in place from one that was only touched."""
    hashed = hashlib.sha256()
    with path.open("rb", buffering=0) as file:
        while piece := file.read(_PIECE_BYTES):
            hashed.update(piece)
            heartbeat.beat()
    return hashed.hexdigest()
