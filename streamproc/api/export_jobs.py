"""Running the decoding of an export in child processes, where a crash or a hang costs one job."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple, Self, TypeVar

from streamproc.api.base import checked_jobs
from streamproc.errors import MediaError, StreamprocError
from streamproc.pipeline.pool import Pool
from streamproc.pipeline.time_limit import time_limit

Result = TypeVar("Result")


class Job(NamedTuple):
    """A call that may take as long as `seconds` of video or `size` bytes allow."""

    arguments: tuple[object, ...]
    seconds: float = 0.0
    size: int = 0


class Children:
    def __init__(self, processes: int | None) -> None:
        self._pool = Pool(checked_jobs(processes), lambda: None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.__exit__(*error)

    def run(self, function: Callable[..., Result], job: Job) -> Result:
        [result] = self.map(function, [job])
        if isinstance(result, MediaError):
            raise result
        return result

    def map(
        self,
        function: Callable[..., Result],
        jobs: Iterable[Job],
        on_each: Callable[[int, Result | MediaError], object] = lambda number, result: None,
    ) -> list[Result | MediaError]:
        """Each job's result, or what is wrong with its file. Any other error of ours ends them all."""
        results: dict[int, Result | MediaError] = {}

        def keep(number: int, result: Result | StreamprocError) -> None:
            if isinstance(result, StreamprocError) and not isinstance(result, MediaError):
                raise result
            results[number] = result
            on_each(number, result)

        def fail(number: int, cause: str) -> None:
            keep(number, MediaError(cause))

        for number, job in enumerate(jobs):
            self._pool.wait_for_room()
            call, limit = (function, *job.arguments), time_limit(seconds=job.seconds, size=job.size)
            self._pool.submit(_call, call, limit, partial(keep, number), partial(fail, number))
        self._pool.wait_for_all()
        return [result for _, result in sorted(results.items(), key=lambda item: item[0])]


def _call(_context: None, function: Callable[..., Any], *arguments: object) -> Any:
    try:
        return function(*arguments)
    except StreamprocError as error:
        # Raised, a full disk would be blamed on the file being read.
        return error
