"""The composed scenes played as cameras: who is found, which strangers raise an event, and how soon names come."""

import importlib.util
import json
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from benchmarks import datasets
from benchmarks.cameras import enrolled
from benchmarks.harness import STREAMPROC, TOOLS, Run, measure, report, scratch
from benchmarks.methods import series_1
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

    alarms = _in_file_time(watch, watch.events("stranger"))
    whose = [_whose(folder, alarm, truth) for alarm in alarms]
    strangers = [visit for visit in truth if not visit["person"]]
    report(
        "  stranger events for enrolled people", sum(visit is None or bool(visit["person"]) for visit in whose), most=0
    )
    report("  strangers' visits", len(strangers))
    report("  of which raised no event", sum(not any(visit is s for visit in whose) for s in strangers))
    frontal = [visit for visit in strangers if visit["kind"] != "profile"]
    report("    though they faced the camera", sum(not any(visit is s for visit in whose) for s in frontal))
    report("  of which raised several", sum(sum(visit is s for visit in whose) > 1 for s in strangers), most=0)
    # The brief ones face the camera from the start; the others begin in profile.
    for kind, most in (("brief", 3), ("turn", None)):
        raised = zip(alarms, whose, strict=True)
        waits = [alarm["time"] - visit["start"] for alarm, visit in raised if visit and visit["kind"] == kind]
        report(f"  longest wait for a stranger's event, from the first frame: {kind}", max(waits, default=0), most=most)


def _tool():
    """`scenes.py`, as a module."""
    if "scenes_tool" not in sys.modules:
        spec = importlib.util.spec_from_file_location("scenes_tool", TOOLS / "scenes.py")
        sys.modules["scenes_tool"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules["scenes_tool"])
    return sys.modules["scenes_tool"]


def _whose(folder: Path, event: dict, truth: list[dict]) -> dict | None:
    """The true visit that the event's box shows. The truth has no places, so the scene's script is drawn again."""
    tool, rng = _tool(), np.random.default_rng(int(folder.name.partition("-")[0]))
    cast = list(range(15))
    rng.permutation(len(cast))
    script = tool.home_script(cast, 120, rng) + tool.door_script(cast, 120, rng)
    assert [round(float(a.start), 3) for a in script] == [visit["start"] for visit in truth]
    centre = event["box"][0] + event["box"][2] / 2
    moment = event["start"] + 0.3
    there = [
        (abs(a.path[:, 0].mean() - centre), n)
        for n, a in enumerate(script)
        if truth[n]["source"] == event["source"] and a.start <= moment < a.end + 0.1
    ]
    return truth[min(there)[1]] if there else None


def _arrivals(seed: int, number: int) -> Path:
    video = ROOT / ".cache" / "arrivals" / f"{seed}-{number}.mp4"
    if video.with_suffix(".json").exists():
        return video
    tool, rng = _tool(), np.random.default_rng([seed, number])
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
