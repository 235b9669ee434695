from pathlib import Path

import pytest

from streamproc import UsageError
from streamproc.config import load_config
from tests.outputs.notifiers.support import SECRET, make_certificate

BROKER = {"url": "mqtt://ada:hunter2@127.0.0.1"}
HOOK = {"url": "http://ada:hunter2@127.0.0.1/hunter2", "secret": SECRET}


def test_the_example_loads(monkeypatch):
    monkeypatch.setenv("MQTT_PASSWORD", "hunter2")
    monkeypatch.setenv("STRANGER_SECRET", SECRET)
    monkeypatch.setenv("ADA_SECRET", SECRET)
    config = load_config(Path(__file__).parents[2] / "config" / "connections.yaml")
    assert config.mqtt.broker.passwords == ("hunter2",)
    assert [hook.pictures for hook in config.webhooks] == [True, False]


def test_no_secret_shows_in_a_repr():
    shown = repr(load_config({"mqtt": BROKER | {"password": "hunter2"}, "webhooks": [HOOK]}))
    assert "hunter2" not in shown and "test secret" not in shown


@pytest.mark.parametrize(
    ("config", "told"),
    [
        ({"mqtt": {"url": "hunter2"}}, "mqtt.url: must begin with mqtt://"),
        ({"mqtt": {"url": "mqtt://127.0.0.1/hunter2"}}, "mqtt.url: must end with the broker's host and port"),
        ({"mqtt": {"url": "mqtt://127.0.0.1", "password": "hunter2"}}, "needs a user"),
        ({"mqtt": BROKER | {"topic": "home/#"}}, "mqtt.topic: must be letters"),
        ({"mqtt": BROKER | {"cool_down": "5"}}, "did you mean cooldown?"),
        ({"mqtt": BROKER | {"certificate": __file__}}, "mqtt.certificate: must be a file"),
        ({"mqtt": BROKER | {"people": "Ada"}}, "mqtt.people: must be a list"),
        ({"webhooks": [HOOK | {"url": "hunter2/hook"}]}, "webhooks.1.url: should be a valid URL"),
        ({"webhooks": [HOOK | {"url": "ftp://127.0.0.1/hunter2"}]}, "webhooks.1.url: URL scheme should be"),
        ({"webhooks": [HOOK, HOOK | {"secret": "hunter2"}]}, "webhooks.2.secret: must be whsec_"),
        ({"webhooks": [HOOK | {"secret": "whsec_hunter2="}]}, "24 to 64 random bytes"),
        ({"webhooks": [{"url": HOOK["url"]}]}, "webhooks.1.secret: is missing"),
        ({"webhooks": [HOOK | {"events": ["seen"]}]}, "webhooks.1.events.1: should be 'started', 'named'"),
        ({"webhooks": [HOOK | {"cooldown": "-1"}]}, "webhooks.1.cooldown"),
        ({"webhooks": [HOOK] * 21}, "at most 20"),
    ],
)
def test_a_mistake_is_told_by_its_key_and_never_by_its_value(config, told):
    with pytest.raises(UsageError) as raised:
        load_config(config)
    assert told in str(raised.value)
    assert "hunter2" not in str(raised.value)


def test_a_certificate_without_tls_is_a_mistake(tmp_path):
    given = {"certificate": make_certificate(tmp_path)[0]}
    with pytest.raises(UsageError, match=r"(?s)must begin with mqtts://.*must begin with https://"):
        load_config({"mqtt": BROKER | given, "webhooks": [HOOK | given]})
