"""A connection to Redis that comes back by itself. The server's words, which may quote a password, are not shown."""

from collections.abc import Iterator
from contextlib import contextmanager

from redis import AuthenticationError, OutOfMemoryError, Redis, RedisError, ResponseError
from redis.backoff import NoBackoff
from redis.retry import Retry

from streamproc import metrics
from streamproc.addresses import Address
from streamproc.errors import StreamprocError, UsageError
from streamproc.notices import Trouble
from streamproc.settings import live


class RedisUnusableError(StreamprocError):
    """Redis cannot be reached, or refuses."""


class Link:
    def __init__(self, address: Address, role: str | None = None) -> None:
        """With a `role`, it tells the user and the metrics when Redis goes and comes."""
        self._address, self._role = address, role
        self._redis: Redis | None = None
        self.trouble = Trouble("Redis is back.")

    @contextmanager
    def using(self) -> Iterator[Redis]:
        """Raises `RedisUnusableError`."""
        try:
            self._redis = self._redis or self._connect()
            yield self._redis
        except RedisError as error:
            failure = self._explained(error)
            self._show(f"{failure} Trying again.")
            raise failure from None
        self._show(None)

    def check_login(self) -> None:
        """A wrong password is a mistake to stop for. A server that is not up yet is not."""
        try:
            self._redis = self._connect()
        except AuthenticationError as error:
            raise self._explained(error) from None
        except RedisError:
            return

    def close(self) -> None:
        if self._redis:
            self._redis.close()

    def _show(self, problem: str | None) -> None:
        if self._role:
            self.trouble.set(problem)
            metrics.REDIS_UP.labels(self._role).set(problem is None)

    def _connect(self) -> Redis:
        *others, last = self._address.urls()
        for url in others:
            try:
                return _pinged(url)
            except AuthenticationError:
                continue
        return _pinged(last)

    def _explained(self, error: RedisError) -> RedisUnusableError:
        where = f"Redis at {self._address.host}"
        if isinstance(error, AuthenticationError):
            return RedisUnusableError(
                f"{where} refuses the login. Check the password, or set STREAMPROC_REDIS_PASSWORD."
            )
        if isinstance(error, OutOfMemoryError):
            return RedisUnusableError(f"{where} is out of memory. Raise its maxmemory.")
        if isinstance(error, ResponseError):
            return RedisUnusableError(f"{where} refuses a command. It must be version 6.2 or newer, and writable.")
        return RedisUnusableError(f"{where} cannot be reached. Check that it runs, and its port.")


def _pinged(url: str) -> Redis:
    timeouts = dict.fromkeys(["socket_timeout", "socket_connect_timeout"], live.REDIS_TIMEOUT_S)
    try:
        redis = Redis.from_url(url, protocol=2, retry=Retry(NoBackoff(), 0), **timeouts)
        redis.ping()
    except (ValueError, TypeError):
        raise UsageError("The Redis URL is not valid. Write it as redis://:password@host:6379/0.") from None
    return redis
