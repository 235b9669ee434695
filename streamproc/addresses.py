"""URLs with a login in them, as people type them. Nothing here shows the URL in an error or a `repr`."""

import re
from dataclasses import dataclass, field, replace
from urllib.parse import quote, unquote, urlsplit

_PARTS = re.compile(r"([A-Za-z][\w+.-]*)://(.*)", re.DOTALL)
_HOST = re.compile(r"(\[[0-9A-Fa-f:.]+\]|[\w.-]+)(:\d+)?(?=[/?]|$)")
_PATH_AND_PARAMETER = re.compile(r"/.*[?&;_]\w+=")
_STRAY_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")


@dataclass(frozen=True, slots=True, repr=False)
class Address:
    scheme: str
    place: str
    """The host, the port, and all that follows. Some cameras take their password in there."""
    user: str = ""
    passwords: tuple[str, ...] = field(default=())
    """What the typed password may mean, the likeliest first: `a%40b` is `a@b`, or itself."""

    @classmethod
    def parse(cls, url: str, schemes: tuple[str, ...]) -> "Address":
        """Raises `ValueError`. The password need not be percent-encoded."""
        parts = _PARTS.fullmatch(url.strip())
        if not parts or parts[1].lower() not in schemes:
            raise ValueError(f"must begin with {' or '.join(f'{scheme}://' for scheme in schemes)}")
        login, place = _split_login(parts[2])
        user, _, typed = login.partition(":")
        host = _HOST.match(place)
        if not host or int((host[2] or ":0")[1:]) > 65535 or not place.isprintable():
            raise ValueError("has no valid host and port; write it as scheme://user:password@host:port/path")
        meanings = (typed,) if _STRAY_PERCENT.search(typed) else (unquote(typed), typed)
        return cls(parts[1].lower(), place, unquote(user), tuple(dict.fromkeys(meanings)) if typed else ())

    def with_login(self, user: str | None, password: str | None) -> "Address":
        """Those that are given are taken letter for letter."""
        return replace(self, user=user or self.user, passwords=(password,) if password else self.passwords)

    def urls(self) -> list[str]:
        """One for each meaning of the password."""
        user = quote(self.user, safe="")
        logins = [f"{user}:{quote(password, safe='')}@" for password in self.passwords] or [f"{user}@" if user else ""]
        return [f"{self.scheme}://{login}{self.place}" for login in logins]

    @property
    def host(self) -> str:
        return urlsplit(f"//{self.place}").hostname or ""


def _split_login(text: str) -> tuple[str, str]:
    """At the last `@`. A wrong guess would send a part of the password out as a host's name."""
    login, _, place = text.rpartition("@")
    if "/" in login.partition(":")[0]:
        return "", text
    if _PATH_AND_PARAMETER.search(login):
        raise ValueError("has an @ that may end the password or be part of the path; write / and @ in them as %2F, %40")
    return login, place
