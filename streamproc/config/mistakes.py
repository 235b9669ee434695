"""Checking a configuration, and telling each mistake by its key. No message repeats a value, which may be secret."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from streamproc.errors import UsageError

Model = TypeVar("Model", bound=BaseModel)
Location = tuple[int | str, ...]

_VARIABLE = re.compile(r"\$(\$?)\{(\w+)\}")
_PLAINER = {
    "missing": "is missing",
    "model_type": "must hold keys, indented under it",
    "dict_type": "must hold keys, indented under it",
    "list_type": "must be a list, with a dash before each item",
}


def validated(model: type[Model], content: dict[str, Any], title: str, folder: Path) -> Model:
    try:
        return model.model_validate(content, context={"folder": folder})
    except ValidationError as error:
        mistakes = [_told(model, details) for details in error.errors(include_input=False)]
    raise _refusal(title, mistakes)


def expanded(content: dict[str, Any], title: str) -> dict[str, Any]:
    """Each `${NAME}` in a value is replaced from the environment; `$${NAME}` is the text itself."""
    mistakes: list[str] = []
    filled: dict[str, Any] = _expanded(content, (), mistakes)
    if mistakes:
        raise _refusal(title, mistakes)
    return filled


def _refusal(title: str, mistakes: list[str]) -> UsageError:
    heading = f"{title} has {'a mistake' if len(mistakes) == 1 else f'{len(mistakes)} mistakes'}:"
    return UsageError("\n  ".join([heading, *mistakes]))


def _expanded(value: Any, location: Location, mistakes: list[str]) -> Any:
    def from_environment(match: re.Match[str]) -> str:
        if match[1]:
            return match[0][1:]
        if match[2] not in os.environ:
            mistakes.append(f"{_key(location)}: the environment variable {match[2]} is not set")
        return os.environ.get(match[2], "")

    if isinstance(value, dict):
        return {key: _expanded(inner, (*location, key), mistakes) for key, inner in value.items()}
    if isinstance(value, list):
        return [_expanded(inner, (*location, number), mistakes) for number, inner in enumerate(value)]
    return _VARIABLE.sub(from_environment, value) if isinstance(value, str) else value


def _told(model: type[BaseModel], details: ErrorDetails) -> str:
    location = details["loc"]
    if details["type"] == "extra_forbidden":
        known = _keys_at(model, location[:-1])
        close = get_close_matches(str(location[-1]).lower(), known, n=1)
        advice = f"did you mean {close[0]}?" if close else f"the keys here are {', '.join(known)}"
        return f"{_key(location)}: there is no such key; {advice}"
    message = details["msg"].removeprefix("Value error, ").replace("Input should", "should")
    return f"{_key(location)}: {_PLAINER.get(details['type'], message)}"


def _key(location: Location) -> str:
    """A line that lost its colon or its indent turns a value into a key, so only plain keys are shown."""
    parts = (str(part + 1) if isinstance(part, int) else part for part in location if part != "[key]")
    return ".".join(part if re.fullmatch(r"[\w .-]+", part) else "(...)" for part in parts)


def _keys_at(model: type[BaseModel], location: Location) -> list[str]:
    steps = iter(location)
    for step in steps:
        annotation = model.model_fields[str(step)].annotation
        model = next(_models_in(annotation))
        if getattr(annotation, "__origin__", None) in (dict, list):
            next(steps)
    return list(model.model_fields)


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
