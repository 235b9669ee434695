"""Errors that a user can act on. Each message names the cause and the remedy."""

from collections.abc import Mapping, Sequence
from typing import Self


class StreamprocError(Exception):
    """The base of every error that streamproc raises on purpose."""

    def advising(self, command_line: str) -> Self:
        """Adds a note that the commands print after the message, and that the web page leaves out."""
        self.add_note(command_line)
        return self


class UsageError(StreamprocError):
    """An argument makes no sense, such as a date that cannot be read."""


class UnknownPersonError(StreamprocError):
    """Nobody of that name is enrolled."""


class MediaError(StreamprocError):
    """One file cannot be read or used. The message leaves out the file's name."""


class ModelError(StreamprocError):
    """The model files are missing or damaged."""


class DeviceError(StreamprocError):
    """The device that was chosen for decoding, or for the networks, cannot be used."""


class TooLittleDataError(StreamprocError):
    """The chosen recogniser cannot be trained on what is enrolled, or on the reference set."""

    def __init__(self, message: str, missing_views: Mapping[int, Sequence[int]] | None = None) -> None:
        super().__init__(message)
        self.missing_views = missing_views or {}
        """For each person's id, the views in which they need samples, in degrees of yaw."""

    def explained(self, names: Mapping[int, str]) -> str:
        """The message, and a line for each person who needs views."""
        needs = (
            f"\n  {names[person]} needs more at: {', '.join(f'{view:+}°' if view else '0°' for view in views)}"
            for person, views in self.missing_views.items()
        )
        return f"{self}{''.join(needs)}"


class LibraryError(StreamprocError):
    """The library cannot be opened or written."""


class LibraryBusyError(LibraryError):
    """Another program has kept the library locked for too long."""


def unreadable(error: OSError) -> str:
    """The cause and the remedy, for a file that the system would not read."""
    if isinstance(error, FileNotFoundError):
        return "it does not exist; check the path, and that its disk is connected"
    if isinstance(error, PermissionError):
        return "you may not read it; check its permissions"
    return f"it cannot be read ({error.strerror}); check its disk"
