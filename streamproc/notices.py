"""What long-running programs have to say, other than their results."""

import logging

log = logging.getLogger("streamproc")


class Trouble:
    """A problem that is told once when it begins or changes, and once when it is over."""

    def __init__(self, over: str) -> None:
        self._over = over
        self.message: str | None = None

    def set(self, message: str | None) -> None:
        if message and message != self.message:
            log.warning("%s", message)
        elif self.message and not message:
            log.info("%s", self._over)
        self.message = message
