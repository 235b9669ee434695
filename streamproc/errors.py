"""Errors that a user can act on. Each message names the cause and the remedy."""


class StreamprocError(Exception):
    """The base of every error that streamproc raises on purpose."""


class UsageError(StreamprocError):
    """An argument makes no sense, such as a date that cannot be read."""


class UnknownPersonError(StreamprocError):
    """Nobody of that name is enrolled."""


class MediaError(StreamprocError):
    """One file cannot be read or used. The message leaves out the file's name."""


class ModelError(StreamprocError):
    """The model files are missing or damaged."""


class LibraryError(StreamprocError):
    """The library cannot be opened or written."""


def unreadable(error: OSError) -> str:
    """The cause and the remedy, for a file that the system would not read."""
    if isinstance(error, FileNotFoundError):
        return "it does not exist; check the path, and that its disk is connected"
    if isinstance(error, PermissionError):
        return "you may not read it; check its permissions"
    return f"it cannot be read ({error.strerror}); check its disk"
