"""Webhooks, as Standard Webhooks specifies them. Each receiver has its own filters, outbox and threads."""

from pathlib import Path

from streamproc.config import Config
from streamproc.outputs.notifiers import Notifier


def start(config: Config, library: Path) -> Notifier | None:
    if not config.webhooks:
        return None
    from streamproc.outputs.notifiers.webhooks.senders import Senders

    return Senders(config, library)
