"""One person's data as JSON, CSV and JPEG. docs/library.md describes the files."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from streamproc.library.database import for_owner, write_private
from streamproc.library.dossier import Record
from streamproc.outputs.listings import write_csv
from streamproc.recognition.evidence import SFACE_MAKER
from streamproc.types import Appearance
from streamproc.vision.crop import Crop
from streamproc.vision.track import Track

_PICTURES = "pictures"


class PersonData:
    """Samples and tracks are written as they come, one to a line, so that years of them need little memory."""

    def __init__(self, folder: Path, person: Record, appearances: Iterable[Appearance]) -> None:
        self._folder = folder
        (folder / _PICTURES).mkdir(0o700)
        for name in ("samples.jsonl", "tracks.jsonl"):
            write_private(folder / name, b"")
        self._append("person.json", json.dumps(person | {"descriptor": SFACE_MAKER}, indent=1, ensure_ascii=False))
        local = (replace(a, key_frame=replace(a.key_frame, path=_key_frame(a.id))) for a in appearances)
        with self._open("appearances.csv") as table:
            write_csv(local, table)

    def add_samples(self, record: Record, crops: list[Crop]) -> None:
        self._add("samples.jsonl", record | {"crops": self._crops(f"sample-{record['id']}", crops)})

    def add_track(self, record: Record, track: Track) -> None:
        picture = track.picture.jpeg and self._picture(_key_frame(record["id"]), track.picture.jpeg)
        details = {
            "frame_size": track.picture.frame_size,
            "key_frame": picture or None,
            "path": [waypoint._asdict() for waypoint in track.path],
            "crops": self._crops(f"track-{record['id']}", track.crops),
        }
        self._add("tracks.jsonl", record | details)

    def _crops(self, stem: str, crops: list[Crop]) -> list[Record]:
        return [
            {
                "picture": self._picture(Path(_PICTURES, f"{stem}-crop-{number}.jpg"), crop.jpeg),
                "time": crop.time,
                "box": crop.face.box,
                "landmarks": crop.face.landmarks.tolist(),
                "yaw": crop.yaw,
                "quality": crop.quality,
                "descriptor": crop.descriptor.tolist(),
            }
            for number, crop in enumerate(crops, 1)
        ]

    def _picture(self, path: Path, jpeg: bytes) -> str:
        write_private(self._folder / path, jpeg)
        return path.as_posix()

    def _add(self, name: str, record: Record) -> None:
        self._append(name, json.dumps(record, ensure_ascii=False))

    def _append(self, name: str, line: str) -> None:
        with self._open(name) as file:
            file.write(f"{line}\n")

    def _open(self, name: str) -> TextIO:
        # A path that is not UTF-8 comes out as an escape, which JSON reads back.
        return open(self._folder / name, "a", encoding="utf-8", errors="backslashreplace", newline="", opener=for_owner)


def _key_frame(track: int) -> Path:
    return Path(_PICTURES, f"track-{track}.jpg")
