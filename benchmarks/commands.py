"""Every command and every method of `Library`, with 20,000 and 200,000 tracks.

The made-up libraries have no files, so `keyframes` and the exports only plan their work here, and report each file
as missing. `footprint` and `export` time them on real video. A method's CPU time leaves out its children's.
"""

import inspect
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import typer

from benchmarks import scale_library
from benchmarks.harness import DATA, STREAMPROC, measure, row, scratch
from sample.portraits import eileen, grace
from streamproc import Library, NotFoundError
from streamproc.cli.main import app
from streamproc.library.database import DATABASE_NAME
from streamproc.media.jpeg import to_jpeg

_MOST_SEEN, _USUAL = "Person 1", "Person 100"
_TRACKS_PER_PHOTO = 2_000
"""The commands that read a folder get one of 10 photos, and one of 100."""
_TIMED_BY_OTHERS = {"watch", "serve", "Library.watch", "Library.clip", "Library.browser_type"}
"""By `cameras`, `scale` and `export`."""
_TIMED_AS_COMMANDS = {
    f"Library.{method}"
    for method in """backup build_reference build_reference_from_library clear_reference confirm dismiss enroll
    export_clips export_highlights export_person export_sidecars export_subtitles forget hide index keyframes merge
    merge_groups name_group reject rename set_birth_date split undo""".split()
}
"""Their commands add nothing but the time to start, which `--help` shows."""


def run(_seed: int, sizes: tuple[int, ...] = (20_000, 200_000)) -> None:
    for tracks in sizes:
        row(f"{tracks:,} tracks", "CPU s", "wall s", "")
        with scratch() as work:
            library = Library(shutil.copytree(scale_library.synthetic(tracks), work / "library"))
            # Or the first change would wait for the whole copy to reach the disk.
            with (library.folder / DATABASE_NAME).open("rb") as copy:
                os.fsync(copy)
            for name, portrait in (("grace", grace()), ("eileen", eileen())):
                (work / f"{name}.jpg").write_bytes(to_jpeg(portrait.photo, 90))
            timed = {_time_method(title, call) for title, call in _methods(library, work)}
            commands = _listings(library), _corrections(library), _readers(work, tracks), _writers(work)
            timed |= {_time_command(library, *command) for part in commands for command in part}
        if untimed := _everything() - timed - _TIMED_BY_OTHERS - _TIMED_AS_COMMANDS:
            sys.exit(f"Add these to {__file__}: {', '.join(sorted(untimed))}")


def _time_method(title: str, call: Callable[[], object]) -> str:
    cpu, wall = time.process_time(), time.perf_counter()
    call()
    row(f"  Library.{title}", f"{time.process_time() - cpu:.3f}", f"{time.perf_counter() - wall:.3f}", "")
    return f"Library.{title.partition(',')[0]}"


def _time_command(library: Library, title: str, *arguments: object) -> str:
    """The title is the command, then a comma and any remark."""
    command = title.partition(",")[0]
    done = measure(*STREAMPROC, "--data", library.folder, *command.split(), *arguments, may_miss_files=True)
    row(f"  {title}", f"{done.cpu:.2f}", f"{done.wall:.2f}", "")
    return command


def _methods(library: Library, work: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    library.suggestions(1)  # Loads NumPy, which no one method should be charged with.
    group, seen = library.groups(limit=1)[0].id, library.search(_USUAL, source="clip").items[0]
    for method in """cameras choice count_groups find groups has_ungrouped history names outages people profiles
    queue_health recent_events reference_size review search shortfall sources suggestions update_groups
    update_names""".split():
        yield method, getattr(library, method)
    for method in ("find", "overview", "person", "profile", "search"):
        yield f"{method}, the most seen", lambda method=method: getattr(library, method)(_MOST_SEEN)
    yield "find, one source", lambda: library.find(source=seen.source)
    yield "find, one day", lambda: library.find(since=seen.recorded.date(), until=seen.recorded.date())
    yield "group, the largest", lambda: library.group(group)
    yield "appearances_of, the largest", lambda: library.appearances_of(group)
    yield "appearance", lambda: library.appearance(seen.id)
    yield "source", lambda: library.source(seen)
    yield "lanes, a camera", lambda: library.lanes(1)
    yield "face_picture", lambda: library.face_picture(seen.id)
    yield "crop_picture", lambda: library.crop_picture(1)
    yield "frame_picture, not stored", lambda: _looked_for(library.frame_picture, seen.id)
    yield "camera_picture, not stored", lambda: _looked_for(library.camera_picture, "camera-1")
    with library.photo_reader() as reader:
        yield "photo_reader, its first photo", lambda: reader.read(work / "eileen.jpg")
        photo = reader.read(work / "eileen.jpg")
    yield "search_photo", lambda: library.search_photo(photo)
    yield "enroll_face", lambda: library.enroll_face("Eileen", photo)
    library.undo()


def _looked_for(picture: Callable[..., bytes], key: object) -> None:
    with suppress(NotFoundError):
        picture(key)


def _listings(library: Library) -> Iterator[tuple[object, ...]]:
    for title in ("--help", "cameras", "recogniser", "people", "find"):
        yield (title,)
    for listing in ("groups", "review", "suggestions", "history"):
        yield (f"people {listing}",)
    yield "find, as JSON", "--json"
    yield "find, the most seen", _MOST_SEEN
    yield "people show, the largest group", library.groups(limit=1)[0].id


def _corrections(library: Library) -> Iterator[tuple[object, ...]]:
    largest, second, third, fourth = (group.id for group in library.groups(limit=4))
    doubtful, wrong = library.review(limit=2)
    yield "people rename", "Person 50", "Lovelace"
    yield "people hide", "Lovelace"
    yield "people unhide", "Lovelace"
    yield "people born", "Lovelace", "1990-01-01"
    yield "people confirm", doubtful.appearance, doubtful.person
    yield "people reject", wrong.appearance, wrong.person
    yield "people split", library.group(second).cover
    yield "people dismiss", second, third
    yield "people merge, two groups", fourth, third
    yield "people merge, two people", "Person 60", "Person 61"
    yield "people name, the largest group", largest, "Ada"
    yield ("people undo, of that",)


def _readers(work: Path, tracks: int) -> Iterator[tuple[object, ...]]:
    photos, gallery = tracks // _TRACKS_PER_PHOTO, work / "gallery"
    pairs = ["first,second,same"]
    for person in sorted((DATA / "cfp").rglob("frontal"))[: photos // 2]:
        name = person.parent.name
        for folder, file in (("gallery", "01.jpg"), ("probes", "02.jpg"), ("people", "01.jpg"), ("people", "02.jpg")):
            (work / folder / name).mkdir(parents=True, exist_ok=True)
            shutil.copy(person / file, work / folder / name)
        pairs += [f"{name}/01.jpg,{name}/02.jpg,1", f"{name}/01.jpg,{min(os.listdir(gallery))}/02.jpg,0"]
    del pairs[2]  # The first person, set against themselves.
    (work / "people" / "pairs.txt").write_text("\n".join(pairs))
    (work / "yaws.csv").write_text("".join(f"{path},0\n" for path in (work / "people").rglob("*.jpg")))
    yield "enroll, someone new", "Eileen", work / "eileen.jpg"
    yield "enroll, the most seen", _MOST_SEEN, work / "grace.jpg"
    yield "index, one photo", work / "grace.jpg"
    yield f"evaluate identify, {photos} photos", "--gallery", gallery, "--probes", work / "probes"
    yield f"evaluate verify, {photos} photos", "--pairs", work / "people" / "pairs.txt"
    (work / "people" / "pairs.txt").unlink()
    yield f"evaluate pose, {photos} photos", work / "people", "--truth", work / "yaws.csv"
    yield f"evaluate compare, {photos} photos", work / "people", "--method", "direct", "--features", "sface"
    yield f"reference build, {photos} photos", work / "people"
    yield "reference build, from the library", "--from-library"
    yield ("reference clear",)


def _writers(work: Path) -> Iterator[tuple[object, ...]]:
    yield "keyframes", _USUAL, "--out", work / "frames", "--source", "/videos"
    for export in ("highlights", "clips", "data"):
        yield f"export {export}", _USUAL, "--out", work / export
    for export in ("subtitles", "sidecars"):
        yield f"export {export}", "--out", work / export
    yield "backup", work / "backup"
    yield "forget, a dry run", _USUAL, "--dry-run"
    yield "forget", _USUAL, "--yes"


def _everything() -> set[str]:
    names = {f"Library.{name}" for name, _ in inspect.getmembers(Library, callable) if not name.startswith("_")}
    for name, command in typer.main.get_command(app).commands.items():
        names |= {f"{name} {subcommand}" for subcommand in getattr(command, "commands", ())} or {name}
    return names
