"""The public photos as the product sees them: one crop each, found once and then kept in `.cache`."""

import hashlib
import pickle
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import DATA
from sample.model_copies import ROOT, model_copies
from streamproc import settings
from streamproc.media.discovery import discover
from streamproc.pipeline.pool import Pool
from streamproc.pipeline.reading import read_tracks
from streamproc.pipeline.subject import likeliest_subject
from streamproc.pipeline.tools import Tools
from streamproc.vision.crop import Crop


class Head(NamedTuple):
    """A photo of Pointing'04."""

    person: int
    series: int
    tilt: int
    yaw: int
    """The true one, with our sign, which is opposite to that of the data set's pan."""
    crop: Crop | None


@cache
def crops(data_set: str) -> dict[Path, Crop | None]:
    """For each photo of `cfp`, `lfw` or `pointing04`, its subject; None where no face was found."""
    version = hashlib.sha256(repr([(k, v) for k, v in vars(settings).items() if k in _DEPENDS_ON]).encode())
    kept = ROOT / ".cache" / "crops" / f"{data_set}-{version.hexdigest()[:8]}.pickle"
    if not kept.exists():
        files = list(discover([DATA / data_set]))
        found = dict.fromkeys(file.path.relative_to(DATA) for file in files)

        def keep(file, tracks):
            found[file.path.relative_to(DATA)] = likeliest_subject(tracks)[0]

        with Pool(None, lambda: Tools(model_copies())) as pool:
            read_tracks(pool, files, keep)
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.with_suffix(".part").write_bytes(pickle.dumps(found))
        kept.with_suffix(".part").rename(kept)
    return {DATA / path: crop for path, crop in pickle.loads(kept.read_bytes()).items()}


_DEPENDS_ON = ("SCAN_VERSION", "EYE_YAW_WEIGHT", "NOSE_YAW_WEIGHT")


def pointing() -> list[Head]:
    heads = []
    for path, crop in crops("pointing04").items():
        person, series, tilt, pan = map(
            int, re.fullmatch(r"person(\d\d)(\d)\d\d([+-]\d+)([+-]\d+)", path.stem).groups()
        )
        heads.append(Head(person, series, tilt, -pan, crop))
    return heads


def cfp(people: range) -> list[tuple[int, Crop]]:
    """(person, crop) for the photos in which a face was found: ten frontal ones each, then four profiles."""
    return [(n, crop) for path, crop in crops("cfp").items() if crop and (n := int(path.parents[1].name)) in people]
