import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from sample.clips import Visit, encode, frames
from sample.model_copies import SHARED, model_copies
from sample.portraits import eileen, grace
from streamproc import Library
from streamproc.pipeline.pool import ONE_THREAD
from tests.support import need, save_photo

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_configure():
    # Once, before the parallel workers start, which inherit it.
    os.environ["STREAMPROC_MODELS"] = str(model_copies())
    os.environ.update(ONE_THREAD)
    # A run in a shell's background ignores Ctrl-C, and so would every program that it starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def models():
    return Path(os.environ["STREAMPROC_MODELS"])


@pytest.fixture(scope="session")
def data():
    need((SHARED / "data").is_dir(), "the public data sets in ../shared/data")
    return SHARED / "data"


@pytest.fixture(autouse=True)
def _own_library(tmp_path, monkeypatch):
    monkeypatch.setenv("STREAMPROC_DATA", str(tmp_path / "library"))


@pytest.fixture
def library():
    return Library()


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """Read-only: `people/`, and `videos/`, whose picnic has Grace at 1-4 and 6-8 s, Eileen at 2.5-6 s."""
    home = tmp_path_factory.mktemp("home")
    save_photo(home / "people" / "Eileen" / "1.jpg", eileen().photo)
    save_photo(home / "people" / "Grace" / "1.jpg", grace().photo)
    visits = [
        Visit(grace().head, 1, 4, (0.25, 0.5), (0.35, 0.5)),
        Visit(eileen().head, 2.5, 6, (0.75, 0.5), (0.65, 0.5)),
        Visit(grace().head[:, ::-1], 6, 8, (0.65, 0.5)),
    ]
    picnic = frames(visits, 9, size=(960, 540), place=lambda time: int(time >= 6))
    encode(home / "videos" / "2019-07-14 153000 picnic.mp4", picnic)
    save_photo(home / "videos" / "stills" / "IMG_20050102_090000.JPG", eileen().photo[:400, ::-1])
    return home


@pytest.fixture(scope="session")
def picnic(home):
    return next((home / "videos").glob("*.mp4"))


@pytest.fixture(scope="session")
def _indexed_once(home, tmp_path_factory):
    library = Library(tmp_path_factory.mktemp("indexed"))
    library.index(home / "videos", people=home / "people")
    return library.folder


@pytest.fixture
def indexed(_indexed_once, library):
    """The test's own library, with `home` indexed and both people enrolled."""
    shutil.copytree(_indexed_once, library.folder)
    return library


@pytest.fixture(scope="session")
def long_video(tmp_path_factory):
    """Six stretches. Grace stays from 5 to 65 s; Eileen takes her place at the cut at 80 s."""
    visits = [
        Visit(grace().head, 5, 65, (0.3, 0.5), (0.7, 0.5)),
        Visit(grace().head, 77, 80),
        Visit(eileen().head, 80, 83),
    ]
    pictures = frames(visits, 120, rate=10, size=(480, 270), place=lambda time: int(time >= 80))
    return encode(tmp_path_factory.mktemp("long") / "long.mp4", pictures, rate=10)
