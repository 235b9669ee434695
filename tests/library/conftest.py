import pytest

from tests.footage import Footage


@pytest.fixture
def footage(library):
    return Footage(library)
