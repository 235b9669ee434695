"""One worker: a thread for each queue, and a heartbeat for both."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from streamproc.config import Config
from streamproc.metrics.server import serving_metrics
from streamproc.notices import log
from streamproc.pipeline.live.threads import Threads
from streamproc.pipeline.pool import Pool
from streamproc.pipeline.remote import protocol
from streamproc.pipeline.remote.link import Link, RedisUnusableError
from streamproc.pipeline.tools import checked_tools
from streamproc.settings import live
from workers.crops import CropJobs
from workers.files import FileJobs
from workers.queue_worker import QueueWorker


def work(config: Config, folders: Sequence[Path], models: Path | None, should_stop: Callable[[], bool]) -> None:
    assert config.redis
    link, crops, stop = Link(config.redis, "worker"), CropJobs(), threading.Event()
    link.check_login()
    threads = Threads(stop.set)

    def problems() -> list[str]:
        return [link.trouble.message] if link.trouble.message else []

    with Pool(1, lambda: None) as pool, serving_metrics(config.metrics, live.WORKER_METRICS_PORT, problems):
        workers = [QueueWorker(Link(config.redis), protocol.CROPS, crops)]
        if folders:
            tools = partial(checked_tools, models, decoder=config.decoder, device=config.device)
            workers.append(QueueWorker(Link(config.redis), protocol.SCANS, FileJobs(pool, folders, tools)))
        for_cameras, *_ = [threads.start(partial(worker.run, stop)) for worker in workers]
        log.info("Working for cameras%s.", "".join(f", and on files under {folder}" for folder in folders))
        while not should_stop() and not stop.is_set():
            with suppress(RedisUnusableError), link.using() as redis:
                for worker in workers:
                    worker.beat(redis)
                crops.drop_outdated(redis)
            time.sleep(live.HEARTBEAT_S)
        stop.set()
        for_cameras.join()
        with suppress(RedisUnusableError), link.using() as redis:
            for worker in workers:
                worker.leave(redis)
    if threads.error:
        raise threads.error
