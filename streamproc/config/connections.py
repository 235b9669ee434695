"""The `mqtt` and `webhooks` sections."""

import base64
import binascii
import re
import ssl
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    AnyHttpUrl,
    BeforeValidator,
    Field,
    PlainValidator,
    Secret,
    SecretStr,
    model_validator,
)

from streamproc.addresses import Address
from streamproc.config.cameras import CameraName
from streamproc.config.section import FilePath, Section
from streamproc.events import EventKind
from streamproc.settings import connections as settings


def _broker(given: object) -> Address:
    address = Address.parse(str(given), ("mqtt", "mqtts"))
    parts = urlsplit(f"//{address.place}")
    if parts.path.strip("/") or parts.query or parts.port == 0:
        raise ValueError("must end with the broker's host and port; the topic has a key of its own")
    return address


def _topic(topic: str) -> str:
    if not re.fullmatch(r"[\w-]+(/[\w-]+)*", topic, re.ASCII):
        raise ValueError("must be letters from a to z, digits, dashes and underscores, with a slash between levels")
    return topic


def _off(given: object) -> object:
    return None if str(given).lower() in ("off", "false", "no") else given


def _certificate(path: Path) -> Path:
    try:
        ssl.create_default_context(cafile=path)
    except OSError:
        raise ValueError("must be a file that you can read, with a certificate in PEM form") from None
    return path


def _signing_keys(given: object) -> tuple[bytes, ...]:
    """Several, while one replaces another."""
    least, most = settings.SECRET_BYTES
    secrets = given if isinstance(given, list | tuple) else [given]
    try:
        keys = tuple(base64.b64decode(str(one).strip().removeprefix("whsec_"), validate=True) for one in secrets)
    except (binascii.Error, ValueError):
        keys = ()
    if not keys or not all(least <= len(key) <= most for key in keys):
        raise ValueError(
            f"must be whsec_ and then {least} to {most} random bytes in base64; "
            "`echo whsec_$(openssl rand -base64 32)` makes one"
        )
    return keys


Topic = Annotated[str, Field(max_length=100), AfterValidator(_topic)]
Certificate = Annotated[FilePath, AfterValidator(_certificate)]


class Filters(Section):
    """Which events a notifier gets. A list that is left out stands for all."""

    people: list[str] | None = None
    strangers: bool | None = None
    """Left out, it is true unless `people` is given."""
    cameras: list[CameraName] | None = None
    events: list[EventKind] | None = None
    cooldown: Annotated[float, Field(ge=0, le=settings.MAX_COOLDOWN_S)] = 0
    pictures: bool = False


class Mqtt(Filters):
    url: Annotated[Address, PlainValidator(_broker)]
    user: str | None = None
    password: SecretStr | None = None
    certificate: Certificate | None = None
    topic: Topic = "streamproc"
    discovery: Annotated[Topic | None, BeforeValidator(_off)] = "homeassistant"
    pictures: bool = True

    @model_validator(mode="after")
    def _as_safe_as_it_looks(self) -> Self:
        if self.certificate and self.url.scheme != "mqtts":
            raise ValueError("has a certificate, so its url must begin with mqtts://")
        if self.broker.passwords and not self.broker.user:
            raise ValueError("has a password, so it needs a user")
        return self

    @property
    def broker(self) -> Address:
        return self.url.with_login(self.user, self.password.get_secret_value() if self.password else None)


class Webhook(Filters):
    url: Secret[AnyHttpUrl]
    """Many services put their token in the path."""
    secret: Annotated[tuple[bytes, ...], PlainValidator(_signing_keys), Field(repr=False)]
    certificate: Certificate | None = None

    @model_validator(mode="after")
    def _as_safe_as_it_looks(self) -> Self:
        if self.certificate and self.url.get_secret_value().scheme != "https":
            raise ValueError("has a certificate, so its url must begin with https://")
        return self


Webhooks = Annotated[list[Webhook], Field(max_length=settings.MAX_WEBHOOKS)]
