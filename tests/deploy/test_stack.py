"""The Compose project at work: each service but Grafana, started by its own command line and environment."""

import json
import math
import re
import shutil
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import redis

from tests.deploy.compose import PASSWORDS, Project, write_settings
from tests.deploy.rehearsal import DEPLOY, copy_deploy, play_file_for_cameras, tool
from tests.programs import Server, free_port, program, wait_for

DASHBOARD = json.loads((DEPLOY / "grafana" / "dashboards" / "streamproc.json").read_text())
CAMERA_PASSWORD = "a camera's password"


@pytest.fixture(scope="module")
def stack(tmp_path_factory, home, models):
    program("prometheus")
    folder = tmp_path_factory.mktemp("stack")
    deploy = copy_deploy(folder)
    write_settings(deploy, **PASSWORDS, MEDIA=shutil.copytree(home, folder / "media"), MODELS=models)
    (deploy / "secrets.env").write_text(f'DOOR_PASSWORD="{CAMERA_PASSWORD}"\nGARDEN_PASSWORD="{CAMERA_PASSWORD}"\n')
    for config in (deploy / "config").glob("*.yaml"):
        play_file_for_cameras(config)
    project = Project(deploy)

    def cli(*arguments):
        done = project.streamproc("cli").execute(*project.services["cli"]["entrypoint"], *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    with ExitStack() as started:
        started.enter_context(project.redis.running(folder / "redis.log"))
        broker = free_port()
        started.enter_context(Server(broker, "mosquitto", "-p", broker))
        with (deploy / "config" / "streamproc.yaml").open("a") as config:
            config.write(f"mqtt: {{url: 'mqtt://127.0.0.1:{broker}'}}\n")
        cli("enroll", "Grace", "/media/people/Grace")
        running = [(name, project.streamproc(name)) for name in ("web", "worker", "worker", "watch", "reader")]
        prometheus = started.enter_context(project.prometheus(running).running(folder / "prometheus.log"))
        for name, each in running:
            started.enter_context(each.running(folder / f"{name}-{each.port}.log"))
        wait_for(lambda: prometheus.get("/-/ready").is_success, "Prometheus to be ready")

        def query(expression):
            answer = prometheus.get("/api/v1/query", params={"query": expression}).json()
            assert answer["status"] == "success", (expression, answer)
            return [(series["metric"], float(series["value"][1])) for series in answer["data"]["result"]]

        yield SimpleNamespace(project=project, running=running, prometheus=prometheus, query=query, cli=cli)


def test_every_query_of_the_dashboard_returns_numbers(stack):
    (camera,) = DASHBOARD["templating"]["list"]
    metric, label = re.fullmatch(r"label_values\((\w+), (\w+)\)", camera["query"]).groups()
    wait_for(lambda: {labels[label] for labels, _ in stack.query(metric)} == {"door", "garden"}, "both cameras")

    def has_numbers(expression):
        return any(math.isfinite(value) for _, value in stack.query(expression))

    targets = [target for panel in DASHBOARD["panels"] for target in panel.get("targets", [])]
    assert len(targets) > 20
    for target in targets:
        ranged = target["expr"].replace("$__rate_interval", "10m").replace("$__range", "6h")
        for chosen in (camera["allValue"], "garden"):
            expression = ranged.replace("$camera", chosen)
            wait_for(lambda: has_numbers(expression), expression, 120)  # noqa: B023
        in_legend = set(re.findall(r"\{\{(\w+)\}\}", target.get("legendFormat", "")))
        assert all(set(labels) == in_legend for labels, _ in stack.query(expression)), expression


def test_the_alerts_read_only_series_that_exist(stack):
    def rules():
        return [
            rule for group in stack.prometheus.get("/api/v1/rules").json()["data"]["groups"] for rule in group["rules"]
        ]

    wait_for(lambda: {rule["health"] for rule in rules()} == {"ok"}, rules)
    selectors = {
        each for rule in rules() for each in re.findall(r"\b(?:streamproc_\w+|up)\b(?:\{.*?\})?", rule["query"])
    }
    assert len(selectors) > 10
    for selector in selectors:
        wait_for(lambda: stack.query(selector), selector, 120)  # noqa: B023


def test_prometheus_sees_every_worker_and_reader(stack):
    def seen():
        return {labels["job"]: count for labels, count in stack.query("sum by (job) (up)")}

    wait_for(lambda: seen() == {"streamproc-watch": 1, "streamproc-reader": 1, "streamproc-worker": 2}, seen)
    wait_for(lambda: stack.query('streamproc_workers{queue="crops"} == 2'), "both workers to be counted")


def test_other_sites_may_not_read_prometheus(stack):
    answer = stack.prometheus.get("/api/v1/labels", headers={"Origin": "https://example.com"})
    assert answer.is_success
    assert "access-control-allow-origin" not in answer.headers


def test_each_health_check_passes(stack):
    for name, each in stack.running:
        _, *check = stack.project.services[name]["healthcheck"]["test"]
        wait_for(lambda: each.execute(*check).returncode == 0, f"{name} to be healthy")  # noqa: B023
    _, script = stack.project.services["redis"]["healthcheck"]["test"]
    assert stack.project.redis.execute("sh", "-c", script.replace("redis-cli", "redis-cli -p 6379")).returncode == 0


def test_the_health_check_fails_on_an_error(stack):
    done = stack.project.streamproc("cli").execute("python", "/opt/healthcheck.py", str(stack.prometheus.port))
    assert (done.returncode, done.stdout.split()[0]) == (1, "404")


def test_redis_needs_the_password_and_saves_nothing(stack):
    assert "NOAUTH" in tool("redis-cli", "-h", "127.0.0.1", "-p", stack.project.redis.port, "dbsize").stdout
    with redis.Redis("127.0.0.1", stack.project.redis.port, password=PASSWORDS["REDIS_PASSWORD"]) as client:
        assert client.config_get("save", "appendonly") == {"save": "", "appendonly": "no"}


def test_both_readers_feed_the_library_and_no_log_holds_a_name_or_a_password(stack):
    def cameras():
        return {appearance["source"] for appearance in json.loads(stack.cli("find", "Grace", "--json"))}

    wait_for(lambda: stack.query("streamproc_time_to_name_seconds_count >= 2"), "two names", 120)
    wait_for(lambda: stack.query('streamproc_jobs_total{queue="crops", outcome="done"} > 0'), "a worker's part")
    wait_for(lambda: cameras() >= {"door", "garden"}, cameras)
    for name, each in stack.running:
        assert not [word for word in ("Grace", CAMERA_PASSWORD, *PASSWORDS.values()) if word in each.log], name


def test_the_page_needs_the_token(stack):
    web = dict(stack.running)["web"]
    assert web.get("/api/people").status_code == 401
    assert "Grace" in web.get("/api/people", headers={"Authorization": f"Bearer {PASSWORDS['STREAMPROC_TOKEN']}"}).text


def test_the_workers_scan_the_media_folder(stack):
    stack.cli("index", "/media/videos/stills", "--redis", "redis://redis:6379")
    wait_for(lambda: stack.query('streamproc_jobs_total{queue="scans", outcome="done"} > 0'), "a scan to be counted")
