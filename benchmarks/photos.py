"""A phone's photos, composed with exact truth: speed and accuracy."""

import json
import shutil
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image

from benchmarks.faces import CFP_HELD_OUT
from benchmarks.harness import DATA, Run, baseline, index_and_find, named, report, report_speed, scratch
from sample.model_copies import ROOT

PHOTOS, SIZE = 500, (4032, 3024)
ENROLLED, STRANGERS, MOST_FACES = 20, 20, 4
HEAD_PX = 50, 1400
"""From the back row of a crowd to a portrait. The face is about 0.7 of it."""
# The share of each EXIF orientation, and how its upright picture is stored.
ORIENTATIONS = {1: (0.6, None), 6: (0.3, cv2.ROTATE_90_COUNTERCLOCKWISE), 3: (0.1, cv2.ROTATE_180)}


def run(seed: int) -> None:
    folder = composed(seed)
    truth = {
        (photo, name) for photo, names in json.loads((folder / "truth.json").read_text()).items() for name in names
    }
    with scratch() as work:
        theirs = baseline(folder / "people", *sorted((folder / "photos").iterdir()))
        ours = index_and_find(work, folder / "photos", "--people", folder / "people")
    report_speed("photos", ours, theirs, least=2)
    rightly, wrongly = zip(
        *((len(found & truth), len(found - truth)) for found in map(_names, (ours, theirs))), strict=True
    )
    report(f"photos: of {len(truth)} enrolled people's faces, those named rightly", *rightly)
    report("photos: wrong names", *wrongly, most=wrongly[1])


def _names(run: Run) -> set[tuple[str, str]]:
    return {(Path(found["source"]).name, found["person"]) for found in named(run)}


def composed(seed: int) -> Path:
    """`people`, `photos` and `truth.json`. They take minutes to make, and 2 GB, and so are kept."""
    folder = ROOT / ".cache" / "photos" / str(seed)
    if (folder / "truth.json").exists():
        return folder
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "photos").mkdir(parents=True)
    random = np.random.default_rng(seed)
    people = [f"{number:03}" for number in random.choice(CFP_HELD_OUT, ENROLLED + STRANGERS, replace=False)]
    for person in people[:ENROLLED]:
        (folder / "people" / person).mkdir(parents=True)
        shutil.copy(DATA / "cfp" / person / "frontal" / "01.jpg", folder / "people" / person)
    backdrops, grain, truth = (
        [cv2.imread(str(path)) for path in sorted((DATA / "photos").iterdir())],
        _grain(random),
        {},
    )
    for number in range(PHOTOS):
        orientation = int(random.choice(list(ORIENTATIONS), p=[share for share, _ in ORIENTATIONS.values()]))
        picture = _view(random, backdrops[random.integers(len(backdrops))], SIZE[:: -1 if orientation == 6 else 1])
        shown = random.choice(people, random.integers(MOST_FACES + 1), replace=False)
        for person, quarter in zip(shown, random.permutation(_quarters(picture)), strict=False):
            # The first frontal photo is the enrolled one.
            heads = sorted((DATA / "cfp" / person).glob("*/*.jpg"))[1:]
            _paste(random, cv2.imread(str(random.choice(heads))), picture[quarter[0], quarter[1]])
        _save(folder / "photos" / (name := f"IMG_{number:04}.jpg"), picture, orientation, grain)
        truth[name] = [person for person in shown if person in people[:ENROLLED]]
    (folder / "truth.json").write_text(json.dumps(truth))
    return folder


def _grain(random: np.random.Generator) -> np.ndarray:
    """Stands for a sensor's noise and for fine detail, which bring a photo to 3 to 5 MB."""
    noise = random.normal(0, 5, (*SIZE[::-1], 1)) + random.normal(0, 2, (*SIZE[::-1], 3))
    return noise.round().astype(np.int8)


def _view(random: np.random.Generator, backdrop: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    width, height = np.multiply(size, min(np.divide(backdrop.shape[1::-1], size)) * random.uniform(0.7, 1)).astype(int)
    left, top = random.integers(np.subtract(backdrop.shape[1::-1], (width, height)) + 1)
    return cv2.resize(backdrop[top : top + height, left : left + width], size)


def _quarters(picture: np.ndarray) -> list[tuple[slice, slice]]:
    rows, columns = ((slice(length // 2), slice(length // 2, None)) for length in picture.shape[:2])
    return [(row, column) for row in rows for column in columns]


def _paste(random: np.random.Generator, head: np.ndarray, area: np.ndarray) -> None:
    scale = np.exp(random.uniform(*np.log(HEAD_PX))) / max(head.shape)
    head = cv2.resize(head, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    height, width = head.shape[:2]
    top, left = random.integers(np.subtract(area.shape[:2], (height, width)))
    down, across = (np.clip(12 - 12 * np.abs(np.linspace(-1, 1, n, dtype=np.float32)), 0, 1) for n in (height, width))
    opacity, place = np.outer(down, across), area[top : top + height, left : left + width]
    place[:] = cv2.blendLinear(head, place, opacity, 1 - opacity)


def _save(path: Path, picture: np.ndarray, orientation: int, grain: np.ndarray) -> None:
    if (turn := ORIENTATIONS[orientation][1]) is not None:
        picture = cv2.rotate(picture, turn)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    stored = cv2.cvtColor(cv2.add(picture, grain, dtype=cv2.CV_8U), cv2.COLOR_BGR2RGB)
    Image.fromarray(stored).save(path, exif=exif, quality=92)
