"""The subscribers to a watch's events.

A notifier is a module here with a function `start(config, library)`, which gives a `Notifier`, or None if the
configuration asks for none.
"""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Protocol

from streamproc.config import Config
from streamproc.events import Event


class Notifier(Protocol):
    def notify(self, event: Event) -> None:
        """Returns at once, and never raises."""

    def close(self) -> None:
        """Returns within a few seconds."""


def start_notifiers(config: Config, library: Path) -> list[Notifier]:
    modules = (import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__))
    started = (module.start(config, library) for module in modules if hasattr(module, "start"))
    return [notifier for notifier in started if notifier is not None]
