import json
import shutil

import pytest

from streamproc import Library
from tests.cameras import RtspServer
from tests.programs import redis_server


@pytest.fixture(scope="session")
def _grace_enrolled(home, tmp_path_factory):
    library = Library(tmp_path_factory.mktemp("enrolled"))
    library.enroll("Grace", home / "people" / "Grace")
    return library.folder


@pytest.fixture
def knows_grace(_grace_enrolled, library):
    """The test's own library, to which Eileen is a stranger."""
    shutil.copytree(_grace_enrolled, library.folder)
    return library


@pytest.fixture
def rtsp(tmp_path):
    with RtspServer(tmp_path) as server:
        yield server


@pytest.fixture
def redis():
    with redis_server() as server:
        yield server


@pytest.fixture
def configure(tmp_path):
    """Writes a configuration whose visits end soon, and gives the arguments that name it."""

    def configure(**cameras):
        keys = {name: camera if isinstance(camera, dict) else {"url": camera} for name, camera in cameras.items()}
        file = tmp_path / f"{'-'.join(cameras)}.yaml"
        file.write_text(json.dumps({"cameras": {name: {"visit_gap": 2} | keys[name] for name in keys}}, default=str))
        return "--config", file

    return configure
