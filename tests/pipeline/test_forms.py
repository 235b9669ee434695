import cv2
import pytest

from tests.forms import FORMS, SECONDS, SIZE, VISITS, scene, write
from tests.support import about, difference, spans


def test_every_form_gives_the_same_people_times_and_pictures(indexed, tmp_path):
    paths = [write(tmp_path / "forms", name) for name in FORMS]
    report = indexed.index(tmp_path / "forms")
    assert (report.indexed, report.problems) == (len(FORMS), [])
    assert report.video_seconds == pytest.approx(len(FORMS) * SECONDS, rel=0.02)
    found = {path.name: indexed.find(source=path) for path in paths}
    assert {name: spans(found[name]) for name in FORMS} == dict.fromkeys(FORMS, about(*VISITS))

    for path in paths:
        key = found[path.name][-1].key_frame
        (written,) = indexed.keyframes("Eileen", tmp_path / path.name, source=path).frames
        for picture in (cv2.imread(str(file)) for file in (written, key.path)):
            assert picture.shape[1] / picture.shape[0] == pytest.approx(16 / 9, abs=0.01), path.name
            shown = cv2.resize(picture, SIZE, interpolation=cv2.INTER_AREA)
            assert difference(shown, scene()[round(key.time * 25)]) < 9, path.name
