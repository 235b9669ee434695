"""The subscribers to a watch's events."""

from pathlib import Path
from typing import Protocol

from streamproc.config import Config
from streamproc.events import Event


class Notifier(Protocol):
    def notify(self, event: Event) -> None:
        """Returns at once, and never raises."""

    def close(self) -> None:
        """Returns within a few seconds."""


def start_notifiers(config: Config, library: Path) -> list[Notifier]:
    return []
