"""The steps of `forget`: the library first, then all that lies outside its database."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from streamproc.errors import LibraryError, StreamprocError
from streamproc.library import forgetting, people, subjects
from streamproc.library.database import Database
from streamproc.library.subjects import Request
from streamproc.outputs.clip_cache import FOLDER_NAME
from streamproc.pipeline.forgetting import to_search, untracked
from streamproc.pipeline.pool import Pool
from streamproc.receipt import ForgetReport
from streamproc.settings.live import EXPIRY_S
from streamproc.wording import counted

if TYPE_CHECKING:
    from streamproc.addresses import Address
    from streamproc.config import Config
    from streamproc.config.connections import Mqtt

# The library's folder may be one of the user's, with clips of their own.
_OUR_CLIPS = f"{'[0-9a-f]' * 32}_*.mp4", "tmp*.partial"


def preview(db: Database, request: Request, thorough: bool) -> ForgetReport:
    with db.reading():
        subject = subjects.find(db, request)
        return replace(forgetting.preview(db, subject), unsearched=to_search(db, subject, thorough)[1])


def erase(db: Database, pool: Pool, request: Request, thorough: bool, config: "Config") -> ForgetReport:
    """Once the library's part is committed, nothing raises: the name is gone, so the receipt is all there is."""
    with db.reading():
        subject = subjects.find(db, request)
        wanted, unsearched = to_search(db, subject, thorough)
    places = untracked(db, pool, subject, wanted)
    report = forgetting.erase(db, request, places or [])
    cleared, problems = [], forgetting.rewrite(db)
    steps = [
        lambda: _clear_clips(db.folder / FOLDER_NAME),
        lambda: config.redis and _clear_redis(config.redis),
        lambda: config.mqtt and _clear_broker(config.mqtt, set(people.sample_counts(db))),
    ]
    for step in steps:
        try:
            cleared += filter(None, [step()])
        except StreamprocError as error:
            problems.append(str(error))
    unsearched += len(wanted) if places is None else 0
    return replace(report, unsearched=unsearched, cleared=tuple(cleared), problems=tuple(problems))


def _clear_clips(folder: Path) -> str | None:
    try:
        clips = [path for pattern in _OUR_CLIPS for path in folder.glob(pattern)]
        for path in clips:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise LibraryError(f"the cached clips in {folder} ({error.strerror}); delete them") from None
    return counted(len(clips), "cached clip") if clips else None


def _clear_redis(address: "Address") -> str:
    from streamproc.pipeline.remote.purge import purge

    try:
        return f"{counted(purge(address), 'key')} in Redis"
    except StreamprocError as error:
        raise StreamprocError(f"what Redis holds, which expires within {EXPIRY_S} s. {error}") from None


def _clear_broker(mqtt: "Mqtt", enrolled: set[str]) -> str:
    from streamproc.outputs.notifiers.mqtt.clearing import clear_retained

    try:
        return f"{counted(clear_retained(mqtt, enrolled), 'message')} that the MQTT broker retained"
    except StreamprocError as error:
        raise StreamprocError(f"what the MQTT broker retains, until the next `watch` clears it. {error}") from None
