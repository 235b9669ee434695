import re
import shlex
import shutil
from contextlib import ExitStack

import yaml

from tests.deploy.rehearsal import DEPLOY, PROGRAMS, Program, play_file_for_cameras, tool
from tests.programs import redis_server, wait_for

UNITS = DEPLOY / "systemd"
NAMES = ["streamproc-worker@9470", "streamproc-watch", "streamproc-reader", "streamproc-web"]


def command_of(name, environment):
    """`ExecStart` as systemd expands it: `${A}` within a word, and `$A` as any number of words."""
    instance = name.partition("@")[2]
    unit = (UNITS / f"{name.removesuffix(instance)}.service").read_text()
    line = re.search(r"^ExecStart=(.*)", unit, re.MULTILINE)[1].replace("%i", instance)
    words = shlex.split(re.sub(r" \$(\w+)", lambda match: f" {environment.get(match[1], '')}", line))
    return [re.sub(r"\$\{(\w+)\}", lambda match: environment[match[1]], word) for word in words]


def example_environment():
    return dict(re.findall(r"^(\w+)=(.*)", (UNITS / "streamproc.env").read_text(), re.MULTILINE))


def test_systemd_accepts_the_units_and_finds_them_confined(tmp_path):
    folder = shutil.copytree(UNITS, tmp_path / "units")
    for unit in folder.glob("*.service"):
        unit.write_text(unit.read_text().replace("/opt/streamproc/bin", str(PROGRAMS)))
    units = [folder / f"{name}.service" for name in NAMES]
    # A misspelt key is only a warning.
    assert "streamproc" not in tool("systemd-analyze", "verify", *units).stderr
    # 2.0 on its scale to 10; a unit that misses the shared settings scores about 9.
    tool("systemd-analyze", "security", "--offline=true", "--threshold=20", *units)


def test_prometheus_looks_where_the_units_listen():
    jobs = yaml.safe_load((UNITS / "prometheus.yml").read_text())["scrape_configs"]
    for job in jobs:
        for target in job["static_configs"][0]["targets"]:
            name = job["job_name"] + (f"@{target.partition(':')[2]}" if "worker" in job["job_name"] else "")
            assert target in command_of(name, example_environment())


def test_the_command_lines_start_healthy_and_stop_cleanly(tmp_path, models):
    shutil.copytree(models, tmp_path / "cache" / "streamproc" / "models")
    environment = example_environment() | {
        "STREAMPROC_REDIS_PASSWORD": "secret",
        "WORKER_OPTIONS": "--media /srv/videos",
        "DOOR_PASSWORD": "a",
        "GARDEN_PASSWORD": "b",
    }
    programs = []
    with redis_server("secret") as server, ExitStack() as started:
        for name in NAMES:
            config = shutil.copy(
                DEPLOY / "config" / ("reader.yaml" if "reader" in name else "streamproc.yaml"),
                tmp_path / f"{name}.yaml",
            )
            play_file_for_cameras(config)
            moves = {
                "/opt/streamproc/bin": PROGRAMS,
                "/etc/streamproc/streamproc.yaml": config,
                "/var/lib/streamproc": tmp_path / "library",
                "/var/cache": tmp_path / "cache",
                "127.0.0.1:6379": f"127.0.0.1:{server.port}",
                "/srv/videos": tmp_path,
            }
            command = command_of(name, environment) + (["--port", "8420"] if "web" in name else [])
            port = re.search(r"(?:--metrics \S+:|--port )(\d+)", " ".join(command))[1]
            programs.append(each := Program(command, environment, moves, port))
            started.enter_context(each.running(tmp_path / f"{name}.log"))
            wait_for(lambda: each.get("/health").is_success, f"{name} to be healthy")
    assert [each.process.returncode for each in programs] == [0] * len(NAMES)
