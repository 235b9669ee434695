"""Reading YAML. No message quotes the file, whose lines may hold passwords."""

import json
import re
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from streamproc.errors import UsageError, unreadable
from streamproc.settings import live as settings

_NOTHING = "", "~", "null"
_GLUED_COMMENT = re.compile(r" +#\S")
"""After a key with no value, this is more likely a password."""
_BEFORE_VALUE = re.compile(r"^[ \xa0-]*([\w .-]+:[ \xa0]*)?", re.MULTILINE)
"""Text that is copied from a web page has no-break spaces here."""
_CURLY_QUOTED = re.compile("[\u2018-\u201e].*[\u2018-\u201e]")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f]")


def read_yaml(path: Path) -> dict[str, Any]:
    """Every value stays text, for its key to interpret: a password `0123` or a camera `no` is just that."""
    try:
        with path.open("rb") as file:
            content = file.read(settings.MAX_CONFIG_BYTES + 1)
        if len(content) > settings.MAX_CONFIG_BYTES:
            raise UsageError(f"{path} is over the limit of {settings.MAX_CONFIG_BYTES:,} bytes for a configuration.")
        text = content.decode(json.detect_encoding(content))
        root = yaml.compose(_BEFORE_VALUE.sub(lambda start: start[0].replace("\xa0", " "), text), yaml.BaseLoader)
        tree = _Builder(path).build(root, 0) if root else None
    except OSError as error:
        raise UsageError(f"The configuration {path} cannot be used: {unreadable(error)}.") from None
    except yaml.MarkedYAMLError as error:
        line = (error.problem_mark or error.context_mark or yaml.Mark("", 0, 0, 0, None, 0)).line + 1
        raise UsageError(
            f"{path}, line {line}: this is not valid YAML. Indent with spaces, not tabs; put a space after "
            "each key's colon; and put single quotes around a value that holds other signs."
        ) from None
    except (yaml.YAMLError, UnicodeDecodeError):
        raise UsageError(f"{path} is not text that can be read. Save it as UTF-8.") from None
    except RecursionError:
        raise _too_deep(path) from None
    if not isinstance(tree, dict | None):
        raise UsageError(f"{path} must hold keys such as `cameras:`, each at the start of a line.")
    return tree or {}


class _Builder:
    def __init__(self, path: Path) -> None:
        self._path, self._values = path, count()

    def build(self, node: yaml.Node, depth: int) -> Any:
        # Counted here, since aliases can make a short file expand without end.
        if depth > settings.MAX_CONFIG_DEPTH or next(self._values) > settings.MAX_CONFIG_VALUES:
            raise _too_deep(self._path)
        if not node.tag.startswith("tag:"):
            raise self._needs_quotes(node, "a ! begins a tag")
        if isinstance(node, yaml.ScalarNode):
            return self._text(node)
        if isinstance(node, yaml.SequenceNode):
            return [self.build(item, depth + 1) for item in node.value]
        built: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode) or key.value in built:
                problem = "is there twice; remove one" if isinstance(key, yaml.ScalarNode) else "must be plain text"
                raise UsageError(f"{self._path}, line {key.start_mark.line + 1}: this key {problem}.")
            built[key.value] = self.build(value, depth + 1)
        return built.pop("<<") | built if isinstance(built.get("<<"), dict) else built

    def _text(self, node: yaml.ScalarNode) -> str | None:
        """Refuses what YAML would silently read otherwise than it was meant."""
        end, text = node.end_mark, str(node.value)
        if not text and not node.style and _GLUED_COMMENT.match(end.buffer or "", end.pointer or 0):
            raise self._needs_quotes(node, "a # begins a comment")
        if not node.style and _CURLY_QUOTED.fullmatch(text):
            raise self._needs_quotes(node, "curly quotes count as a part of the value, unlike straight ones")
        if node.style == '"' and _CONTROL_CHARACTER.search(text):
            raise self._needs_quotes(node, "between double quotes, a \\ changes the letter after it")
        return None if text in _NOTHING and not node.style else text

    def _needs_quotes(self, node: yaml.Node, cause: str) -> UsageError:
        line = node.start_mark.line + 1
        return UsageError(f"{self._path}, line {line}: {cause}. Put single quotes around the value.")


def _too_deep(path: Path) -> UsageError:
    limits = f"{settings.MAX_CONFIG_DEPTH} levels or {settings.MAX_CONFIG_VALUES:,} values"
    return UsageError(f"{path} is over the limit of {limits}.")
