"""The threads of a watch. One that fails stops the watch, rather than leave it half alive."""

import threading
from collections.abc import Callable


class Threads:
    def __init__(self, on_failure: Callable[[], None]) -> None:
        self._on_failure = on_failure
        self.error: Exception | None = None

    def start(self, work: Callable[[], None]) -> threading.Thread:
        def run() -> None:
            try:
                work()
            except Exception as error:
                self.error = self.error or error
                self._on_failure()

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        return thread
