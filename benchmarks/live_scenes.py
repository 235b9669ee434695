"""The composed scenes played as cameras: who is found, which strangers raise an event, and how soon names come."""

import json
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from benchmarks import datasets
from benchmarks.cameras import enrolled
from benchmarks.harness import STREAMPROC, Run, measure, report, scratch
from benchmarks.methods import series_1
from benchmarks.scene_truth import composer, scripts, visit_of
from benchmarks.scenes import composed, scored
from sample.model_copies import ROOT
from streamproc import Library
from streamproc.library import reference
from streamproc.library.database import open_library
from tests.programs import redis_server
from tests.running import Watcher, Worker

ARRIVALS, ARRIVAL_EVERY_S, ARRIVAL_STAY_S = 18, 2.5, 3.0


def run(seed: int) -> None:
    """Both hard draws play at once, as four cameras."""
    for kinds in ([(seed, "")], [(seed + 101, "--hard"), (seed + 201, "--hard")]):
        with scratch() as work, ExitStack() as stack:
            libraries = {
                folder: enrolled(work / folder.name, folder / "people") for folder in (composed(*k) for k in kinds)
            }
            watches = {folder: stack.enter_context(_playing(folder, library)) for folder, library in libraries.items()}
            for folder, watch in watches.items():
                watch.wait(300)
                least = None if "hard" in folder.name else 0.95
                _report(f"scenes {folder.name} as cameras", folder, watch, libraries[folder], least)


def through_redis(seed: int) -> None:
    """Half-way through, the reference set changes and the recogniser is trained again."""
    folder = composed(seed)
    for method in ("rb", "ensemble"):
        with scratch() as work, redis_server() as redis, Worker(redis.url) as worker:
            _set_reference(library := work / "library", range(1, 241))
            enrolled(library, series_1(folder, work / "people") if method == "ensemble" else folder / "people")
            Library(library, method=method).update_names()
            with _playing(folder, library, "--redis", redis.url) as watch:
                time.sleep(watch.sees("online")["time"] + 45 - time.time())
                began = time.time()
                _set_reference(library, range(1, 251))
                measure(*STREAMPROC, "recogniser", "--data", library)
                ended = time.time()
                watch.wait(300)
            title = f"scenes through Redis, {method}"
            _report(title, folder, watch, library, 0.95)
            report("  decisions made by the worker", worker.metric("stage_seconds_count", stage="recognise"))
            report("  seconds of retraining", ended - began)
            times = np.array([event["time"] for event in watch.events("named")])
            for when, chosen in {
                "before": times < began,
                "during": (began <= times) & (times < ended),
                "after": ended <= times,
            }.items():
                report(f"  names {when} it", chosen.sum(), least=None if when == "during" else 1)


def latency(seed: int) -> None:
    """Four 1080p cameras. Frontal faces come at random moments, while the previous one is often still moving."""
    people, videos = composed(seed) / "people", [_arrivals(seed, number) for number in range(4)]
    with scratch() as work, redis_server() as redis, Worker(redis.url) as worker:
        cameras = [f"{video.name}={video}" for video in videos]
        library = enrolled(work / "library", people)
        with Watcher(*cameras, "--redis", redis.url, "--data", library) as watch:
            watch.wait(300)
        truth = [visit for video in videos for visit in json.loads(video.with_suffix(".json").read_text())]
        delays = _delays(truth, _in_file_time(watch, watch.events("named")))
        report("4 cameras through Redis: frontal arrivals", len(truth))
        report("  never named", len(truth) - len(delays))
        report("  seconds to the name: median", np.median(delays))
        # One that is never named counts as the latest.
        ranked = delays + [np.inf] * (len(truth) - len(delays))
        report("  95th percentile", np.quantile(ranked, 0.95, method="higher"), most=1)
        report("  decisions made by the worker", jobs := worker.metric("stage_seconds_count", stage="recognise"))
        report("  jobs for each arrival", jobs / len(truth))


def _playing(folder: Path, library: Path, *options: object) -> Watcher:
    return Watcher(*(f"{video.name}={video}" for video in (folder / "videos").iterdir()), "--data", library, *options)


def _in_file_time(watch: Watcher, records: list[dict]) -> list[dict]:
    began = {event["camera"]: event["time"] for event in watch.events("online")}
    return [
        record
        | {"source": record["camera"]}
        | {key: record[key] - began[record["camera"]] for key in ("start", "end", "time") if key in record}
        for record in records
    ]


def _overlaps(a: dict, b: dict) -> bool:
    return a["source"] == b["source"] and a["start"] < b["end"] + 0.25 and b["start"] < a["end"] + 0.25


def _delays(truth: list[dict], events: list[dict]) -> list[float]:
    """From each true start to the event that names its person."""
    matched = (
        [e["time"] - t["start"] for e in events if e["person"] == t["person"] and _overlaps(e, t)] for t in truth
    )
    return [min(delays) for delays in matched if delays]


def _report(title: str, folder: Path, watch: Watcher, library: Path, least_found: float | None) -> None:
    truth = json.loads((folder / "truth.json").read_text())
    found = _in_file_time(watch, json.loads(measure(*STREAMPROC, "find", "--json", "--data", library).output))
    score = scored(folder, Run(json.dumps(found), 0, 0, 0))
    report(f"{title}: found", score["found"], least=least_found)
    report("  wrong", score["wrong"], most=0)
    report("  pieces", score["pieces"])
    names = _in_file_time(watch, watch.events("named"))
    report("  wrong names in events", sum(not _delays([t for t in truth if t["person"]], [e]) for e in names), most=0)
    delays = _delays(truth, names)
    report("  seconds from the first frame, however poor, to the name: median", np.median(delays))
    report("  95th percentile", np.quantile(delays, 0.95))

    seed, dashes, kind = folder.name.partition("--")
    _report_strangers(int(seed), dashes + kind, _in_file_time(watch, watch.events("stranger")))


def _report_strangers(seed: int, kind: str, alarms: list[dict]) -> None:
    whose = [visit_of(seed, kind, alarm) for alarm in alarms]
    report("  stranger events for enrolled people", sum(not visit or visit.actor.enrolled for visit in whose), most=0)
    strangers = [visit for script in scripts(seed, kind).values() for visit in script if not visit.actor.enrolled]
    # The brief ones face the camera from the start; those who turn begin in profile.
    for pose, most in (("brief", 3), ("turn", None), ("profile", None)):
        waits = [
            [alarm["time"] - visit.start for alarm, shown in zip(alarms, whose, strict=True) if shown is visit]
            for visit in strangers
            if visit.kind == pose
        ]
        report(f"  strangers' visits: {pose}", len(waits))
        report("    with no event", sum(not theirs for theirs in waits))
        report("    with several", sum(len(theirs) > 1 for theirs in waits), most=0)
        report("    longest wait from the first frame, s", max(map(min, filter(None, waits)), default=0), most=most)


def _arrivals(seed: int, number: int) -> Path:
    video = ROOT / ".cache" / "arrivals" / f"{seed}-{number}.mp4"
    if video.with_suffix(".json").exists():
        return video
    tool, rng = composer(), np.random.default_rng([seed, number])
    known = {person.name for person in (composed(seed) / "people").iterdir()}
    # Their heads turn from -15 to 15 degrees.
    cast = [tool.Actor(a.name, a.portrait, a.heads[5:8]) for a in tool.pointing04_cast(0) if a.name in known]
    actors, script = tool.endless(cast, rng), []
    for slot in range(ARRIVALS):
        start, x, face = 3 + slot * ARRIVAL_EVERY_S + rng.uniform(0, 1), 400 + 550 * (slot % 3), rng.uniform(60, 140)
        path = np.array([[x, 450, face], [x + rng.uniform(-100, 100), 550, face]])
        script.append(tool.Appearance(next(actors), "turn", start, start + ARRIVAL_STAY_S, path, False))
    video.parent.mkdir(parents=True, exist_ok=True)
    as_a_camera = {"b": "4M", "maxrate": "6M", "bufsize": "8M", "bf": "0", "g": "50", "sc_threshold": "0"}
    tool.render(video, script, tool.fixed(rng), round(script[-1].end + 1), 25, as_a_camera)
    truth = [{"source": video.name, "person": a.actor.name, "start": a.start, "end": a.end} for a in script]
    video.with_suffix(".json").write_text(json.dumps(truth))
    return video


def _set_reference(library: Path, people: range) -> None:
    """As `reference build` would from these people of CFP, whose crops are cached."""
    crops: dict[str, list] = {}
    for person, crop in datasets.cfp(people):
        crops.setdefault(str(person), []).append(crop)
    with open_library(library, create=True) as db, db.writing():
        reference.replace(db, crops)
