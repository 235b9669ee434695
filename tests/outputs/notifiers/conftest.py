from contextlib import ExitStack

import pytest

from streamproc.settings import connections as settings
from tests.outputs.notifiers.support import Endpoint, Mosquitto


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    waits = {"RECEIVER_RETRY_S": [0.05], "DELIVERY_RETRY_S": [0.05], "OUTBOX_RETRY_S": 0.05, "RECONNECT_S": (0.05, 0.1)}
    # Closing ends as soon as it can, so these only give a loaded machine time.
    for name, value in {**waits, "ROSTER_S": 0.05, "FAREWELL_S": 30, "CLOSING_S": 60}.items():
        monkeypatch.setattr(settings, name, value)


@pytest.fixture
def broker(tmp_path):
    with Mosquitto(tmp_path) as broker:
        yield broker


@pytest.fixture
def endpoint():
    """Makes an `Endpoint`."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Endpoint(*arguments, **options))
