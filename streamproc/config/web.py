"""The `web` section."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field, SecretStr

from streamproc.config.section import Section
from streamproc.settings import web as settings


def _host_name(given: str) -> str:
    if not re.fullmatch(r"[\w.-]+", given, re.ASCII):
        raise ValueError("must be a host's name alone, such as faces.example.org: no scheme, port or wildcard")
    return given.lower()


Secret = Annotated[SecretStr, Field(min_length=1)]


class Web(Section):
    host: Annotated[str, Field(min_length=1)] = settings.HOST
    port: Annotated[int, Field(ge=0, le=65535)] = settings.PORT
    token: Secret | None = None
    password: Secret | None = None
    allowed_hosts: list[Annotated[str, AfterValidator(_host_name)]] = []
