import pytest

from streamproc.pipeline.jobs import networks


@pytest.fixture(scope="session")
def search(models):
    return networks(models)[0]


@pytest.fixture(scope="session")
def sface(models):
    return networks(models)[1]
