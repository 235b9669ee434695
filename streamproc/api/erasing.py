"""The steps of `forget`: the library first, then all that lies outside its database."""

from collections.abc import Callable
from dataclasses import replace

from streamproc.config import Config
from streamproc.errors import StreamprocError
from streamproc.library import forgetting, people, roster, subjects
from streamproc.library.database import Database
from streamproc.library.subjects import Request
from streamproc.outputs import clip_cache
from streamproc.pipeline.forgetting import to_search, untracked
from streamproc.pipeline.pool import Pool
from streamproc.receipt import ForgetReport
from streamproc.settings.live import EXPIRY_S
from streamproc.wording import counted


def preview(db: Database, request: Request, thorough: bool, config: Config) -> ForgetReport:
    with db.reading():
        subject = subjects.find(db, request)
        report, (_, unsearched) = forgetting.preview(db, subject), to_search(db, subject, thorough)
    given = [f"what {name} holds of them" for name, service in _services(config).items() if service]
    return replace(
        report, unsearched=unsearched, cleared=("any cached clips", *given), unconfigured=_unconfigured(db, config)
    )


def erase(db: Database, pool: Pool, request: Request, thorough: bool, config: Config) -> ForgetReport:
    """What fails after the commit goes on the receipt, and the other steps are still taken."""
    with db.reading():
        subject = subjects.find(db, request)
        wanted, unsearched = to_search(db, subject, thorough)
    places = untracked(db, pool, subject, wanted)
    report = forgetting.erase(db, request, places or [])
    steps: list[Callable[[], str | None]] = [
        lambda: _clear_clips(db),
        lambda: _clear_redis(config),
        lambda: _clear_broker(db, config),
        lambda: forgetting.rewrite(db),
    ]
    cleared: list[str] = []
    problems = []
    for step in steps:
        try:
            cleared += filter(None, [step()])
        except StreamprocError as error:
            problems.append(str(error))
    return replace(
        report,
        unsearched=unsearched + (len(wanted) if places is None else 0),
        cleared=tuple(cleared),
        problems=tuple(problems),
        unconfigured=_unconfigured(db, config),
    )


def _services(config: Config) -> dict[str, object]:
    return {"Redis": config.redis, "the MQTT broker": config.mqtt}


def _unconfigured(db: Database, config: Config) -> tuple[str, ...]:
    """Without cameras, neither has ever had a face of ours for long."""
    if not roster.cameras_heard(db):
        return ()
    return tuple(name for name, service in _services(config).items() if not service)


def _clear_clips(db: Database) -> str | None:
    try:
        clips = clip_cache.clear(db.folder)
    except OSError as error:
        raise StreamprocError(f"the cached clips ({error.strerror}); delete {error.filename}") from None
    return counted(clips, "cached clip") if clips else None


def _clear_redis(config: Config) -> str | None:
    if not config.redis:
        return None
    from streamproc.pipeline.remote.purge import purge

    try:
        return f"{counted(purge(config.redis), 'key')} in Redis"
    except StreamprocError as error:
        raise StreamprocError(f"what Redis holds, which expires within {EXPIRY_S} s. {error}") from None


def _clear_broker(db: Database, config: Config) -> str | None:
    if not config.mqtt:
        return None
    from streamproc.outputs.notifiers.mqtt.clearing import clear_retained

    try:
        messages = clear_retained(config.mqtt, set(people.sample_counts(db)))
    except StreamprocError as error:
        raise StreamprocError(f"what the MQTT broker retains, until the next `watch` clears it. {error}") from None
    return f"{counted(messages, 'message')} that the MQTT broker retained"
