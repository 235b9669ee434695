"""MQTT, with Home Assistant's discovery."""

from pathlib import Path

from streamproc.config import Config
from streamproc.outputs.notifiers import Notifier


def start(config: Config, library: Path) -> Notifier | None:
    if config.mqtt is None:
        return None
    from streamproc.outputs.notifiers.mqtt.publisher import Publisher

    return Publisher(config.mqtt, config.cameras, library)
