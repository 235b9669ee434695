"""The Compose project as `docker-compose` reads it, and its services as programs on this machine."""

import json
import os
import re
import shlex
from pathlib import Path

import yaml

from tests.deploy.rehearsal import DEPLOY, Program, tool
from tests.programs import program

PASSWORDS = {"REDIS_PASSWORD": 'r@d:s/#%40 $x"', "STREAMPROC_TOKEN": "t" * 48, "GRAFANA_PASSWORD": "g" * 48}


def write_settings(deploy, **settings):
    """As the manual says: the example, filled in."""
    filled = "".join(f"{name}='{value}'\n" for name, value in settings.items())
    (deploy / ".env").write_text((deploy / "env.example").read_text() + filled)


def read_services(deploy):
    arguments = "--profile", "*", "config", "--format", "json"
    done = tool("docker-compose", *arguments, cwd=deploy, env={"PATH": os.environ["PATH"], "HOME": str(deploy)})
    assert not done.stderr
    return json.loads(done.stdout.replace("$$", "$"))["services"]


def instructions(word):
    """The arguments of each such line of the Dockerfile."""
    lines = (DEPLOY / "Dockerfile").read_text().replace("\\\n", "").splitlines()
    return [shlex.split(line)[1:] for line in lines if line.startswith(f"{word} ")]


def command_of(service):
    return [*(service.get("entrypoint") or []), *service["command"]]


def port_of(service):
    """Where its command line makes it listen, if it says."""
    found = re.search(r"(?:0\.0\.0\.0:|--port )(\d+)", " ".join(service["command"]))
    return found and int(found[1])


class Project:
    def __init__(self, deploy):
        self.services = read_services(deploy)
        self._volumes = deploy.parent / "volumes"
        redis = self.services["redis"]
        *shell, script = redis["command"]
        script = script.replace("redis-server", program("redis-server")) + " --bind 127.0.0.1 --port 6379"
        self.redis = Program([*shell, script], redis["environment"], {}, 6379)

    def mounts(self, name):
        """The folder here for each folder in the container."""
        return {
            mount["target"]: Path(mount["source"]) if mount["type"] == "bind" else self._volumes / mount["source"]
            for mount in self.services[name]["volumes"]
        }

    def streamproc(self, name):
        service, mounts = self.services[name], self.mounts(name)
        cache = self._volumes / f"cache-of-{name}"
        if not cache.exists():
            (cache / "streamproc").mkdir(parents=True)
            (cache / "streamproc" / "models").symlink_to(mounts["/var/cache/streamproc/models"])
        # What is not mounted cannot be made, as in a read-only container.
        moves = {"/var/lib/streamproc": "/dev/null/library", "/var/cache": cache, **mounts}
        moves |= {"redis:6379": f"127.0.0.1:{self.redis.port}", "/opt/healthcheck.py": DEPLOY / "healthcheck.py"}
        image = dict(pair.split("=", 1) for pairs in instructions("ENV") for pair in pairs)
        return Program(command_of(service), image | service["environment"], moves, port_of(service))

    def prometheus(self, running):
        """Its own flags, rules and jobs, but scraping each second, and with Docker's DNS answered from `running`."""
        mounts = self.mounts("prometheus")
        file = mounts["/etc/prometheus"] / "prometheus.yml"
        config = yaml.safe_load(file.read_text())
        config["global"].update(scrape_interval="1s", evaluation_interval="1s")
        for job in config["scrape_configs"]:
            wanted = [target for static in job.get("static_configs", []) for target in static["targets"]]
            wanted += [f"{name[:-1]}:{dns['port']}" for dns in job.pop("dns_sd_configs", []) for name in dns["names"]]
            found = [each for name, each in running if self._addresses(name).intersection(wanted)]
            job["static_configs"] = [{"targets": [f"127.0.0.1:{each.port}" for each in found]}]
        file.write_text(yaml.safe_dump(config))
        command = ["prometheus", *self.services["prometheus"]["command"], "--web.listen-address=127.0.0.1:9090"]
        return Program(command, {}, mounts, 9090)

    def _addresses(self, name):
        service = self.services[name]
        aliases = (service["networks"]["default"] or {}).get("aliases", [])
        return {f"{host}:{port_of(service)}" for host in (name, *aliases)}
