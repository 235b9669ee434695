"""The configuration: a YAML file, or the same as a mapping. docs/configuration.md lists every key."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from streamproc.config.cameras import Camera, CameraName, RetentionLimits
from streamproc.config.connections import Mqtt, Webhooks
from streamproc.config.mistakes import expanded, validated
from streamproc.config.section import FilePath, Section
from streamproc.config.services import Listener, RedisAddress
from streamproc.config.web import Web
from streamproc.config.yaml_file import read_yaml
from streamproc.settings import live as settings

ConfigSource = str | os.PathLike[str] | Mapping[str, Any] | None


class Config(Section):
    data: FilePath | None = None
    models: FilePath | None = None
    decoder: str | None = None
    device: str | None = None
    cameras: Annotated[dict[CameraName, Camera], Field(max_length=settings.MAX_CAMERAS)] = {}
    retention: RetentionLimits | None = None
    redis: RedisAddress | None = None
    metrics: Listener | None = None
    mqtt: Mqtt | None = None
    webhooks: Webhooks = []
    web: Web = Web()


def load_config(source: ConfigSource, *wanted: str, **given: Any) -> Config:
    """Raises `UsageError`, with a line for each mistake.

    With `wanted`, the other sections are left unread, so that a command needs no secret that it does not use.
    What is `given`, as on the command line, is added to it and outranks it.
    """
    if source is None or isinstance(source, Mapping):
        content, title, folder = dict(source or {}), "The configuration", Path.cwd()
    else:
        path = Path(source).expanduser()
        content, title, folder = read_yaml(path), str(path), path.absolute().parent
    unread = set(Config.model_fields).difference(wanted) if wanted else ()
    read = {key: value for key, value in content.items() if key not in unread}
    config = validated(Config, expanded(read, title), title, folder)
    extra = validated(Config, given, "The command", Path.cwd())
    changes = {key: getattr(extra, key) for key in extra.model_fields_set}
    return config.model_copy(update=changes | {"cameras": config.cameras | extra.cameras})
