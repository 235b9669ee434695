"""The `cameras` and `retention` sections."""

import os
import re
import unicodedata
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ByteSize,
    Field,
    PlainValidator,
    SecretStr,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from streamproc.addresses import Address
from streamproc.config.section import FilePath, Section, beside_config
from streamproc.events import Retention
from streamproc.links import check_template
from streamproc.settings import live as settings

Share = Annotated[float, Field(ge=0, le=1)]
"""Of the frame's width or height, so that a zone survives a change of resolution."""
_CORNERS: TypeAdapter[list[tuple[float, float]]] = TypeAdapter(
    Annotated[list[tuple[Share, Share]], Field(min_length=3)]
)


def checked_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name)
    if not re.fullmatch(r"\w([\w .-]*\w)?", name) or len(name) > settings.MAX_CAMERA_NAME:
        raise ValueError(
            f"a camera's name is up to {settings.MAX_CAMERA_NAME} letters and digits, with spaces, dots or dashes "
            "between them"
        )
    return name


def _source(given: object, info: ValidationInfo) -> Address | Path:
    if not isinstance(given, str | os.PathLike):
        raise ValueError("must be a URL or a file")
    if "://" in (text := str(given)):
        return Address.parse(text, ("rtsp", "rtsps", "http", "https"))
    if not os.path.isfile(path := beside_config(text, info)):
        raise ValueError("is neither a file that exists nor a URL that begins with rtsp://, rtsps:// or http://")
    return path


def _as_polygon(zone: object) -> object:
    """A rectangle is left, top, right and bottom."""
    if not isinstance(zone, list | tuple):
        raise ValueError("must be a list of zones, as in [[0, 0, 1, 0.2]]")
    if len(zone) == 4 and not any(isinstance(item, list | tuple) for item in zone):
        left, top, right, bottom = zone
        zone = [(left, top), (right, top), (right, bottom), (left, bottom)]
    try:
        return _CORNERS.validate_python(zone)
    except ValidationError:
        raise ValueError(
            "must be [left, top, right, bottom] or a list of [x, y] corners, in shares of the picture from 0 to 1"
        ) from None


def _as_zones(given: object) -> object:
    """One rectangle may stand alone."""
    is_one = isinstance(given, list | tuple) and given and not isinstance(given[0], list | tuple)
    return [given] if is_one else given


def _existing(path: Path) -> Path:
    if not os.path.isfile(path):
        raise ValueError("is not a file that exists")
    return path


def _never(given: object) -> object:
    return None if isinstance(given, str) and given.lower() in ("never", "forever") else given


def _with_unit(given: object) -> object:
    if isinstance(given, str) and not re.fullmatch(r"[\d.]+ ?[kmgt]i?b", given.strip(), re.IGNORECASE):
        raise ValueError("must be a size with its unit, such as 20 GB")
    return given


CameraName = Annotated[str, AfterValidator(checked_name)]
Zone = Annotated[list[tuple[float, float]], BeforeValidator(_as_polygon)]
Days = Annotated[Annotated[float, Field(gt=0)] | None, BeforeValidator(_never)]


class Camera(Section):
    url: Annotated[Address | Path, PlainValidator(_source)]
    user: str | None = None
    password: SecretStr | None = None
    transport: Literal["tcp", "udp"] = "tcp"
    certificate: Annotated[FilePath, AfterValidator(_existing)] | None = None
    loop: bool = False
    ignore: Annotated[list[Zone], BeforeValidator(_as_zones)] = []
    min_face: Annotated[int, Field(ge=0)] = 0
    visit_gap: Annotated[float, Field(ge=0, le=3600)] = settings.VISIT_GAP_S
    link: Annotated[str, AfterValidator(check_template)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_url_alone(cls, given: object) -> object:
        return {"url": given} if isinstance(given, str | os.PathLike) else given

    @model_validator(mode="after")
    def _has_whole_login(self) -> Self:
        if isinstance(self.url, Address) and self.password and not (self.user or self.url.user):
            raise ValueError("has a password, but no user")
        return self

    @property
    def source(self) -> Address | Path:
        if isinstance(self.url, Path):
            return self.url
        return self.url.with_login(self.user, self.password.get_secret_value() if self.password else None)


class RetentionLimits(Section):
    unknown_days: Days = settings.UNKNOWN_DAYS
    named_days: Days = None
    max_size: Annotated[
        Annotated[ByteSize, Field(gt=0)] | None, BeforeValidator(_with_unit), BeforeValidator(_never)
    ] = None

    def limits(self) -> Retention:
        return Retention(self.unknown_days, self.named_days, int(self.max_size) if self.max_size else None)
