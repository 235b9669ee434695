"""How long `streamproc serve` takes to answer, with 20,000 and 200,000 tracks and 500 people."""

import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil

from benchmarks.harness import STREAMPROC, measure, report, scratch
from benchmarks.scale_library import CAMERAS, synthetic
from sample.portraits import eileen, grace
from streamproc import Library
from streamproc.library.database import DATABASE_NAME
from streamproc.media.jpeg import to_jpeg

_MOST_SEEN, _TOGETHER = "Person 1", "person=Person 1&person=Person 2"
_PAGES = (
    "/",
    "/?everything=1&groups_offset=480",
    "/suggestions",
    f"/person?name={_MOST_SEEN}",
    "/groups/{group}",
    "/sources",
    "/sources?text=clip 1",
    f"/sources/{CAMERAS + 1}",
    "/search",
    f"/search?{_TOGETHER}",
    f"/search?{_TOGETHER}&at_once=false",
    "/search?source=clip&since=2015&until=2020",
    "/search?source_id=1",
    "/review",
    "/live",
    "/history",
    "/api/people?limit=500",
    "/api/groups",
    "/api/appearances?offset=15000&limit=500",
    "/api/sources",
    "/api/sources/1/lanes",
    "/api/review",
    "/api/suggestions",
)


def run(seed: int, sizes: tuple[int, ...] = (20_000, 200_000)) -> None:
    """The second column is the server's CPU time, which other work on the machine disturbs less."""
    for tracks in sizes:
        with scratch() as folder:
            library = Library(shutil.copytree(synthetic(tracks), folder / "library"))
            # Or the first change would wait for the whole copy to reach the disk.
            with (library.folder / DATABASE_NAME).open("rb") as copy:
                os.fsync(copy)
            with _served(library.folder) as timer:
                _measure(f"{tracks:,}", library, timer)
            for command in (["people"], ["find", "Person 100"]):
                done = measure(*STREAMPROC, *command, "--data", library.folder)
                report(f"{tracks:,}: {' '.join(command)} (s)", done.wall, done.cpu)


def _measure(size: str, library: Library, timer: "_Timer") -> None:
    group = library.groups(limit=1)[0].id
    portrait, other = ({"photo": to_jpeg(person.photo, 90)} for person in (grace(), eileen()))
    timer.of("POST", "/api/photos/faces", files=portrait)  # Waits until the networks are loaded.
    for page in _PAGES:
        report(f"{size}: {page} (ms)", *timer.usual("GET", page.format(group=group)), most=200)
    report(f"{size}: search by photo (ms)", *timer.usual("POST", "/api/photos/results", files=portrait), most=1000)
    naming = timer.of("POST", f"/api/groups/{group}/name", json={"name": "Ada"})
    report(f"{size}: name the largest group (ms)", *naming, most=2000)
    report(f"{size}: undo that (ms)", *timer.of("POST", "/api/undo"))
    for name, photo in (("Eileen", other), (_MOST_SEEN, portrait)):
        enrolling = timer.of("POST", "/api/photos/enroll", files=photo, data={"name": name})
        report(f"{size}: enrol a photo of {name} (ms)", *enrolling, most=2000)


class _Timer:
    def __init__(self, client: httpx.Client, server: psutil.Process) -> None:
        self._client, self._server = client, server

    def of(self, method: str, path: str, **options: object) -> tuple[float, float]:
        """Milliseconds by the clock, and of CPU."""
        cpu, started = self._cpu(), time.perf_counter()
        self._client.request(method, path, **options).raise_for_status()
        return 1000 * (time.perf_counter() - started), 1000 * (self._cpu() - cpu)

    def usual(self, method: str, path: str, **options: object) -> Iterator[float]:
        """The medians of three."""
        return map(statistics.median, zip(*(self.of(method, path, **options) for _ in range(3)), strict=True))

    def _cpu(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in (self._server, *self._server.children(recursive=True)))


@contextmanager
def _served(folder: Path) -> Iterator[_Timer]:
    command = [*STREAMPROC, "serve", "--port", "0", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address, _, token = server.stdout.readline().strip().partition("/?token=")
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.Client(base_url=address, headers=headers, timeout=300, trust_env=False) as client:
                yield _Timer(client, psutil.Process(server.pid))
        finally:
            server.terminate()
