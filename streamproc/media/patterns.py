"""Patterns that pick files and folders, for `--exclude` and `--source`."""

import os
import unicodedata
from collections.abc import Iterable
from fnmatch import fnmatchcase
from itertools import chain, product


class PathPatterns:
    """Each is a path, or the end of one, with or without `*`, `?` and `[]`. Case is ignored."""

    def __init__(self, patterns: Iterable[str]) -> None:
        patterns = list(patterns)
        self._endings = [_comparable(pattern).rstrip("/") for pattern in patterns]
        self._paths = [_comparable(os.path.abspath(os.path.expanduser(pattern))) for pattern in patterns if pattern]

    def match(self, path: str, skip: int = 0) -> bool:
        """The first `skip` characters of the absolute `path` count only for a pattern that is a whole path."""
        if not self._endings:
            return False
        parts = _comparable(path[skip:]).strip("/").split("/")
        whole = _comparable(path)
        pairs = chain(
            (("/".join(parts[-1 - ending.count("/") :]), ending) for ending in self._endings),
            product([whole], (pattern for pattern in self._paths if pattern.count("/") == whole.count("/"))),
        )
        # Equality first: a name may hold brackets.
        return any(text == pattern or fnmatchcase(text, pattern) for text, pattern in pairs)


def _comparable(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold().replace(os.sep, "/").replace("**/", "")
