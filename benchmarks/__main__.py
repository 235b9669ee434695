"""Print each figure beside the baseline's and its target. Exits with 1 if a target is missed."""

import argparse
import os
import sys

from benchmarks import (
    calibration,
    cameras,
    clips,
    commands,
    export,
    faces,
    features,
    footprint,
    forgetting,
    grouping,
    hard_cases,
    harness,
    huang,
    kafai,
    live_scenes,
    methods,
    photos,
    remote_index,
    scale,
    scenes,
    soak,
    unchanged,
    videos,
)
from sample.model_copies import SHARED, model_copies

DEFAULT = {
    "scenes": scenes.plain,
    "hard": scenes.hard,
    "night": scenes.night,
    "cases": hard_cases.run,
    "cfp": faces.cfp,
    "yaw": faces.yaw,
    "videos": videos.run,
    "footprint": footprint.run,
}
ALL = DEFAULT | {
    "clips": clips.short,
    "4k": clips.large,
    "photos": photos.run,
    "unchanged": unchanged.run,
    "kafai": kafai.run,
    "huang": huang.run,
    "features": features.run,
    "methods": methods.run,
    "camera-cost": cameras.cost,
    "camera-scenes": live_scenes.run,
    "camera-methods": live_scenes.through_redis,
    "latency": live_scenes.latency,
    "recovery": cameras.recovery,
    "remote-index": remote_index.run,
    "soak": soak.run,
    "grouping": grouping.run,
    "grouping-scale": grouping.at_scale,
    "scale": scale.run,
    "commands": commands.run,
    "export": export.run,
    "forgetting": forgetting.run,
    "calibration": calibration.run,
    "features-calibration": features.calibrate,
}

parser = argparse.ArgumentParser(prog="dev.py bench", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(ALL)}; default: up to footprint")
parser.add_argument("--seed", type=int, default=2001, help="of the scenes and draws; those under 1000 were tuned on")
arguments = parser.parse_args()
if unknown := set(arguments.names) - set(ALL):
    parser.error(f"no such benchmark: {', '.join(unknown)}")
if not harness.DATA.is_dir():
    sys.exit(f"The benchmarks need the data and tools in {SHARED}; see docs/benchmarks.md.")

os.environ["STREAMPROC_MODELS"] = str(model_copies())
harness.row(f"Seed {arguments.seed}, {os.cpu_count()} cores", "streamproc", "baseline", "target")
for name in arguments.names or DEFAULT:
    ALL[name](arguments.seed)
sys.exit(bool(harness.missed))
