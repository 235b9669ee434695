"""Who may come in: the secrets, and the browsers that have shown one."""

import hashlib
import secrets
import time
from collections.abc import Callable

from fastapi import HTTPException

from streamproc.settings import web as settings


class Access:
    """Only the event loop calls it, so it needs no lock. Only hashes of secrets are compared.

    `link_token` is random, and is the one secret that is printed. With no token or password of the user's it lasts
    for the whole run; otherwise only for a while, since what is printed may be kept in a log.
    """

    def __init__(self, token: str | None, password: str | None, clock: Callable[[], float] = time.monotonic) -> None:
        self.link_token = secrets.token_urlsafe(settings.TOKEN_BYTES)
        self.link_expires = bool(token or password)
        self._clock, self._started = clock, clock()
        self._token, self._password = token, password
        self._sessions: dict[bytes, float] = {}
        self._wrong_tries: dict[str, list[float]] = {}

    def accepts(self, secret: str, client: str, *, typed: bool = False) -> bool:
        """The password counts only when `typed` into the form. Raises 429 for a client that keeps guessing."""
        now = self._clock()
        wrong = [then for then in self._wrong_tries.get(client, ()) if now - then < settings.WRONG_TRIES_S]
        if len(wrong) >= settings.WRONG_TRIES:
            retry = {"Retry-After": str(settings.WRONG_TRIES_S)}
            raise HTTPException(429, "Too many wrong tokens or passwords. Try again in a minute.", retry)
        link_is_good = not self.link_expires or now - self._started < settings.LINK_S
        known = self._token, self._password if typed else None, self.link_token if link_is_good else None
        if _hash(secret) in {_hash(each) for each in known if each}:
            return True
        self._wrong_tries[client] = [*wrong, now]
        if len(self._wrong_tries) > settings.REMEMBERED_CLIENTS:
            del self._wrong_tries[next(iter(self._wrong_tries))]
        return False

    def open_session(self) -> str:
        """The value of its cookie, which tells nothing of the token or the password."""
        session = secrets.token_urlsafe(settings.TOKEN_BYTES)
        self._sessions[_hash(session)] = self._clock() + settings.SESSION_S
        if len(self._sessions) > settings.MAX_SESSIONS:
            del self._sessions[next(iter(self._sessions))]
        return session

    def has_session(self, session: str) -> bool:
        return (expiry := self._sessions.get(_hash(session))) is not None and self._clock() < expiry

    def close_session(self, session: str) -> None:
        self._sessions.pop(_hash(session), None)


def _hash(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="surrogatepass")).digest()
