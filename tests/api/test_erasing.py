"""`forget` leaves nothing, anywhere, while the library is in use."""

import json
import subprocess
from contextlib import ExitStack, contextmanager

import httpx
import yaml
from redis import Redis

from sample.clips import Visit, encode, frames
from sample.portraits import eileen, grace
from streamproc.library.database import open_library
from streamproc.pipeline.remote import protocol
from tests.cameras import RATE, Camera, RtspServer, scene
from tests.outputs.notifiers.support import Endpoint, Mosquitto
from tests.programs import free_port, redis_server, wait_for
from tests.running import Watcher, Worker
from tests.support import STREAMPROC, run
from tests.traces import JPEG, files_in, found, pictures_in, showing, traces_of

NAME = "Grâce Hopper"


@contextmanager
def serving(monkeypatch):
    monkeypatch.setenv("STREAMPROC_TOKEN", token := "t" * 32)
    with subprocess.Popen([*STREAMPROC, "serve", "--port", str(port := free_port())], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout.readline()
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.Client(
                base_url=f"http://127.0.0.1:{port}", headers=headers, trust_env=False, timeout=60
            ) as page:
                yield page
        finally:
            server.terminate()


def dump(server):
    with Redis.from_url(server.url) as client:
        client.config_set("rdbcompression", "no")
        return [key + (client.dump(key) or b"") for key in client.scan_iter()]


def together(folder):
    """A scene in which Eileen is at her best, so that her key frame is one with Grace beside her."""
    visits = [Visit(grace().head, 0, 1, (0.25, 0.5), height=0.4), Visit(eileen().head, 0, 1)]

    def in_order(stream):
        stream.options |= {"tune": "zerolatency"}

    return encode(folder / "together.h264", frames(visits, 1, RATE), RATE, prepare=in_order).read_bytes()


def test_nothing_is_left_in_the_library_redis_or_the_broker(indexed, picnic, tmp_path, monkeypatch):
    indexed.rename("Grace", NAME)
    indexed.set_birth_date(NAME, "1906-12-09")
    indexed.clip(picnic, 1, 2)
    with ExitStack() as stack:
        redis, broker = stack.enter_context(redis_server()), stack.enter_context(Mosquitto(tmp_path))
        url = stack.enter_context(RtspServer(tmp_path)).url()
        camera = stack.enter_context(Camera(url, together(tmp_path)))
        hook = stack.enter_context(Endpoint()).hook | {"pictures": True}
        settings = {
            "cameras": {"door": {"url": url, "visit_gap": 2}},
            "redis": redis.url,
            "mqtt": {"url": broker.url},
            "webhooks": [hook],
        }
        (config := tmp_path / "config.yaml").write_text(yaml.safe_dump(settings))
        stack.enter_context(Worker(redis.url))
        page = stack.enter_context(serving(monkeypatch))
        watch = stack.enter_context(Watcher("--config", config, "--jobs", "1"))
        for name in (NAME, "Eileen"):
            watch.sees("named", person=name)
        camera.scene = scene("eileen", height=0.2)
        watch.sees("ended", person=NAME)
        for name in (NAME, "Eileen"):
            indexed.confirm(watch.until(lambda name=name: indexed.find(name, source="door"))[0].id, name)
        traces = traces_of(indexed, NAME, grace())
        (indexed.folder / "trained.npz").write_bytes(b"".join(traces))

        def in_broker():
            return [topic.encode() + payload for topic, payload in broker.retained().items()]

        def all_pictures():
            return pictures_in(indexed.folder) + [m for m in broker.retained().values() if m.startswith(JPEG)]

        with open_library(indexed.folder) as db:
            assert db.value("SELECT count(picture) FROM deliveries WHERE person_id IS NOT NULL")
        wait_for(lambda: found(traces, dump(redis)) and found(traces, in_broker()), "traces to look for")
        assert NAME in page.get("/api/people").text
        assert showing(grace(), [indexed.find("Eileen", source="door")[0].key_frame.path.read_bytes()])

        receipt = json.loads(run("forget", NAME, "--yes", "--json", "--config", config).stdout)

        assert (receipt["cameras"], receipt["problems"], len(receipt["cleared"])) == (["door"], [], 3)
        assert receipt["repainted"]
        assert NAME not in page.get("/api/people").text
        wait_for(lambda: not found(traces, dump(redis)), "the old gallery to leave Redis")
        # Eileen's visit goes on, and its reader sends the frame with Grace in it once more as it ends.
        for _ in ("while it runs", "once it has stopped"):
            assert found(traces, files_in(indexed.folder) + in_broker()) == []
            assert showing(grace(), all_pictures()) == []
            assert watch.stop() == 0
    assert {appearance.person for appearance in indexed.find()} == {"Eileen"}
    assert all(showing(eileen(), [a.key_frame.path.read_bytes()]) for a in indexed.find())
    assert list((indexed.folder / "clips").iterdir()) == []


def test_with_no_watch_redis_is_purged_at_once_and_other_keys_stay(indexed):
    with redis_server() as server, Redis.from_url(server.url) as client:
        client.mset({protocol.gallery_key(b"hash"): "faces", "theirs": "kept"})
        assert "1 key in Redis" in run("forget", "Grace", "--yes", "--redis", server.url).stdout
        assert client.keys() == [b"theirs"]


def test_what_cannot_be_reached_is_on_the_receipt_and_the_rest_is_erased(indexed, tmp_path):
    with redis_server("s3cret") as redis, Mosquitto(tmp_path) as broker:
        (config := tmp_path / "config.yaml").write_text(json.dumps({"redis": redis.url, "mqtt": {"url": broker.url}}))
    done = run("forget", "Grace", "--yes", "--config", config, status=1)
    remains = done.stdout.partition("Remains:")[2]
    assert "what Redis holds" in remains
    assert "what the MQTT broker retains" in remains
    assert "s3cret" not in done.stdout + done.stderr
    assert [person.name for person in indexed.people()] == ["Eileen"]


def test_a_mistake_in_the_configuration_erases_nothing(indexed):
    run("forget", "Grace", "--yes", "--redis", "not a url", status=2)
    assert len(indexed.people()) == 2


def test_the_users_own_clips_stay(indexed):
    (indexed.folder / "clips").mkdir()
    (mine := indexed.folder / "clips" / "wedding.mp4").write_text("mine")
    indexed.forget("Grace")
    assert mine.exists()
