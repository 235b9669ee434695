import pytest

from streamproc.pipeline.jobs import networks
from streamproc.pipeline.tools import Tools


@pytest.fixture(scope="session")
def search(models):
    return networks(Tools(models))[0]


@pytest.fixture(scope="session")
def sface(models):
    return networks(Tools(models))[1]
