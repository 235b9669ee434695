"""The `redis` and `metrics` keys."""

import os
import re
from typing import Annotated, Literal

from pydantic import PlainValidator

from streamproc.addresses import Address


def redis_address(given: object) -> Address:
    """`STREAMPROC_REDIS_PASSWORD` keeps the password out of the list of processes."""
    address = Address.parse(str(given), ("redis", "rediss"))
    if not re.fullmatch(r"[^/?]+/?\d*(\?.*)?", address.place):
        raise ValueError("may end only in a database's number, as in redis://host:6379/1")
    return address if address.passwords else address.with_login(None, os.environ.get("STREAMPROC_REDIS_PASSWORD"))


def listener(given: object) -> tuple[str, int] | Literal["off"]:
    """A port alone is on loopback."""
    if given is False or str(given).lower() in ("off", "false", "no"):
        return "off"
    parts = re.fullmatch(r"(?:\[?([\w.:-]*?)\]?:)?(\d{1,5})", str(given).strip())
    if not parts or int(parts[2]) > 65535:
        raise ValueError("must be HOST:PORT, a port alone, or off")
    return parts[1] or "127.0.0.1", int(parts[2])


RedisAddress = Annotated[Address, PlainValidator(redis_address)]
Listener = Annotated[tuple[str, int] | Literal["off"], PlainValidator(listener)]
