"""Appearances, people and events as JSON and CSV. docs/commands.md documents the fields."""

import csv
import json
from collections.abc import Iterable
from dataclasses import asdict, fields
from datetime import date, datetime
from pathlib import Path
from typing import Any, TextIO

from streamproc.events import Event
from streamproc.grouping_types import Change, Group, Match, Suggestion
from streamproc.types import Appearance, Person

Listed = Appearance | Person | Group | Match | Suggestion | Change
_CSV_COLUMNS = "id person source start end score status candidate recorded key_time key_yaw key_path link group".split()


def write_json(items: Iterable[Listed], out: TextIO) -> None:
    """A list, with one item to a line."""
    records = (_record(item) if isinstance(item, Appearance) else asdict(item) for item in items)
    encoder = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=_plain)
    out.write("[" + ",\n ".join(map(encoder.encode, records)) + "]\n")


def write_csv(appearances: Iterable[Appearance], out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(_CSV_COLUMNS)
    for appearance in appearances:
        record = _record(appearance)
        record |= {f"key_{name}": record["key_frame"][name] for name in ("time", "yaw", "path")}
        writer.writerow([_as_text(record[column]) for column in _CSV_COLUMNS])


def _record(appearance: Appearance) -> dict[str, Any]:
    return {
        "id": appearance.id,
        "person": appearance.person,
        "source": str(appearance.source),
        "start": round(appearance.start, 3),
        "end": round(appearance.end, 3),
        "score": round(appearance.score, 3),
        "status": appearance.status,
        "candidate": appearance.candidate,
        "recorded": appearance.recorded.isoformat(timespec="seconds"),
        "key_frame": _key_frame(appearance),
        "camera": appearance.camera,
        "visit": appearance.visit,
        "link": appearance.link,
        "group": appearance.group,
    }


def event_record(event: Event) -> dict[str, object]:
    """As `watch --json` prints it, and as the notifiers send it."""
    values = {field.name: getattr(event, field.name) for field in fields(event) if field.name != "picture"}
    record = {name: round(value, 3) if isinstance(value, float) else value for name, value in values.items()}
    return {"event": record.pop("kind")} | record


def _key_frame(appearance: Appearance) -> dict[str, object]:
    key = appearance.key_frame
    return {
        "time": round(key.time, 3),
        "box": key.box,
        "yaw": round(key.yaw, 1),
        "quality": round(key.quality, 3),
        "frame_size": key.frame_size,
        "path": str(key.path),
    }


def _plain(value: date | Path) -> str:
    return value.isoformat(timespec="seconds") if isinstance(value, datetime) else str(value)


def _as_text(value: object) -> object:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe leads it."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
