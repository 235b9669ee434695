"""What the Compose file and the Dockerfile promise, as far as reading them shows."""

import configparser
import tomllib

import pytest
import yaml

from sample.model_copies import ROOT
from streamproc.config import load_config
from tests.deploy.compose import PASSWORDS, command_of, instructions, port_of, read_services, write_settings
from tests.deploy.rehearsal import DEPLOY, copy_deploy


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    deploy = copy_deploy(tmp_path_factory.mktemp("compose"))
    write_settings(deploy, **PASSWORDS, WORKERS=5)
    return read_services(deploy)


def mounted(service):
    return {mount["target"]: mount for mount in service.get("volumes", [])}


@pytest.mark.parametrize("missing", PASSWORDS)
def test_nothing_starts_without_each_password(tmp_path, missing):
    deploy = copy_deploy(tmp_path)
    write_settings(deploy, **{name: value for name, value in PASSWORDS.items() if name != missing})
    with pytest.raises(AssertionError, match=f"{missing} is missing a value: copy env.example"):
        read_services(deploy)


def test_a_password_goes_only_to_those_that_need_it_and_never_in_a_command_line(services):
    def holders(secret):
        return {name for name, each in services.items() if PASSWORDS[secret] in each.get("environment", {}).values()}

    assert holders("REDIS_PASSWORD") == set(services) - {"prometheus", "grafana"}
    assert holders("STREAMPROC_TOKEN") == {"web"}
    assert holders("GRAFANA_PASSWORD") == {"grafana"}
    words = [word for each in services.values() if each.get("command") for word in command_of(each)]
    assert not [word for word in words for password in PASSWORDS.values() if password in word]


def test_only_the_pages_are_published_and_only_on_loopback(services):
    published = {(name, port["host_ip"]) for name, each in services.items() for port in each.get("ports", [])}
    assert published == {("web", "127.0.0.1"), ("prometheus", "127.0.0.1"), ("grafana", "127.0.0.1")}
    assert services["web"]["ports"][0]["target"] == port_of(services["web"])


def test_workers_scale_and_neither_they_nor_readers_see_the_library(services):
    assert services["worker"]["deploy"]["replicas"] == 5
    assert {name for name, each in services.items() if "/var/lib/streamproc" in mounted(each)} == {
        "watch",
        "web",
        "cli",
    }
    assert mounted(services["worker"])["/media"] == mounted(services["cli"])["/media"]
    assert mounted(services["worker"])["/media"]["read_only"]


def test_the_image_does_not_run_as_root_and_owns_its_volumes(services):
    assert instructions("USER") == [["$USER_ID"]]
    assert instructions("ARG") == [["USER_ID=1000"]]
    assert services["watch"]["build"]["args"] == {"USER_ID": "1000"}
    volumes = {target for target, mount in mounted(services["watch"]).items() if mount["type"] == "volume"}
    assert volumes and volumes <= set(instructions("RUN")[-1])


def test_the_builder_is_sent_what_the_package_is_made_of():
    sent = {line[1:] for line in (ROOT / ".dockerignore").read_text().splitlines() if line.startswith("!")}
    pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needed = {"pyproject.toml", "requirements.lock", pyproject["project"]["readme"], instructions("COPY")[0][-2]}
    needed.update(
        pyproject["project"]["license-files"], pyproject["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    )
    assert sent == needed


@pytest.mark.parametrize(("name", "camera"), [("watch", "door"), ("reader", "garden")])
def test_the_mounted_configurations_load(services, monkeypatch, name, camera):
    environment = services[name]["environment"] | {f"{camera.upper()}_PASSWORD": "p@ss"}
    for variable in environment.keys() - {"TZ"}:
        monkeypatch.setenv(variable, environment[variable])
    config = load_config(environment["STREAMPROC_CONFIG"].replace("/etc/streamproc", str(DEPLOY / "config")))
    assert config.cameras[camera].source.passwords == ("p@ss",)
    assert (config.redis.host, config.redis.passwords) == ("redis", (PASSWORDS["REDIS_PASSWORD"],))


def test_grafana_finds_its_dashboard_and_prometheus_and_reports_to_nobody(services):
    grafana = services["grafana"]

    def here(path):
        assert mounted(grafana)["/etc/grafana"]["source"].endswith("deploy/grafana")
        return DEPLOY / "grafana" / path.removeprefix("/etc/grafana/")

    (provider,) = yaml.safe_load(here("provisioning/dashboards/streamproc.yaml").read_text())["providers"]
    home = here(grafana["environment"]["GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH"])
    assert list(here(provider["options"]["path"]).iterdir()) == [home]
    (source,) = yaml.safe_load(here("provisioning/datasources/prometheus.yaml").read_text())["datasources"]
    assert source["url"] == f"http://prometheus:{services['prometheus']['ports'][0]['target']}"
    scraping = yaml.safe_load((DEPLOY / "prometheus" / "prometheus.yml").read_text())["global"]
    assert source["jsonData"]["timeInterval"] == scraping["scrape_interval"]
    text = home.read_text()
    assert text.count('"datasource"') == text.count(f'"uid": "{source["uid"]}"') > 0

    settings = configparser.ConfigParser()
    settings.read(here("grafana.ini"))
    for key in ("reporting_enabled", "check_for_updates", "check_for_plugin_updates"):
        assert not settings.getboolean("analytics", key)
