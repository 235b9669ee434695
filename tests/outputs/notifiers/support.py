"""Events to feed the notifiers, and the two other ends: a real mosquitto, and a server that takes webhooks."""

import json
import secrets
import ssl
import subprocess
import threading
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import standardwebhooks
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion
from prometheus_client import REGISTRY

from streamproc.config import load_config
from streamproc.events import Event
from streamproc.library import cameras, tracks, visits
from streamproc.library.database import open_library
from streamproc.library.naming import Namer
from streamproc.outputs.notifiers import start_notifiers
from tests.programs import Server, free_port, program, wait_for

AWKWARD = '<b>=1+1 "Zoë"/.. +#{{ 7*7 }}'
SECRET = "whsec_c3RyZWFtcHJvYyB0ZXN0IHNlY3JldCwgbm90IHJhbmRvbQ=="
PICTURE = b"\xff\xd8 a picture"


def visit(person=None, camera="door", start=None, key=None):
    """The three events of an appearance: a stranger's, without `person`."""
    start = time.time() if start is None else start
    started = Event("started", start, camera, key or secrets.token_hex(8), None, "unclear", 0.1, start, start)
    status = "named" if person else "stranger"
    decided = replace(started, kind=status, status=status, person=person, end=start + 1, picture=PICTURE)
    return [replace(started, picture=PICTURE), decided, replace(decided, kind="ended", time=start + 9, end=start + 4)]


def online(camera="door"):
    return Event("online", time.time(), camera)


def store_visit(library, name, key, end, camera="door"):
    """Store one of an enrolled person's indexed tracks as if a camera had seen it."""
    with open_library(library.folder) as db, db.writing():
        query = "SELECT tracks.id FROM tracks JOIN people ON people.id = person_id WHERE name = ? AND status = 'named'"
        source = cameras.register(db, camera, None, 5)
        cameras.note_state(db, source, time.time(), None, 5, 0)
        track = visits.store(db, source, key, 1, tracks.load(db, db.value(query, [name])))
        db.execute("UPDATE tracks SET start = ?, end = ? WHERE id = ?", [end - 4, end, track])
        Namer(db).name([track])


@contextmanager
def notifying(library, **config):
    """Gives a function that takes any number of events."""
    (notifier,) = start_notifiers(load_config(config), library.folder)
    with closing(notifier):
        yield lambda *events: [notifier.notify(event) for event in events]


def stored(library):
    """How many deliveries the outbox holds."""
    with open_library(library.folder) as db:
        return db.value("SELECT count(*) FROM deliveries")


def count(notifier, outcome):
    return REGISTRY.get_sample_value("streamproc_notifications_total", {"notifier": notifier, "outcome": outcome}) or 0


def make_certificate(folder):
    """Self-signed, for 127.0.0.1. Gives its file and its key's."""
    files = folder / "certificate.pem", folder / "key.pem"
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -days 2".split()
    options += ["-addext", "subjectAltName=IP:127.0.0.1", "-out", files[0], "-keyout", files[1]]
    subprocess.run([program("openssl"), *options], check=True, capture_output=True)
    return files


class Mosquitto(Server):
    """Open to all on `port`. `guarded` are the options of a second listener, on `guarded_port`."""

    def __init__(self, folder, *guarded):
        port, self.guarded_port = free_port(), free_port()
        lines = ["user root", "per_listener_settings true"]
        lines += [f"listener {self.guarded_port} 127.0.0.1", *guarded] if guarded else []
        lines += [f"listener {port} 127.0.0.1", "allow_anonymous true"]
        (folder / "mosquitto.conf").write_text("\n".join(lines) + "\n")
        super().__init__(port, "mosquitto", "-c", folder / "mosquitto.conf")
        self.url = f"mqtt://127.0.0.1:{port}"

    @contextmanager
    def subscriber(self):
        """Gives the list of all messages, which has the retained ones already, and grows."""
        messages, marker, is_ready = [], f"test/{secrets.token_hex(8)}", threading.Event()

        def on_message(_client, _data, message):
            if message.topic == marker:
                is_ready.set()
            elif not message.topic.startswith("test/"):
                messages.append(message)

        client = Client(CallbackAPIVersion.VERSION2)
        client.on_message = on_message
        client.connect("127.0.0.1", self.port)
        client.subscribe("#")
        client.publish(marker)
        client.loop_start()
        try:
            wait_for(is_ready.is_set, "the retained messages")
            yield messages
        finally:
            client.disconnect()
            client.loop_stop()

    def retained(self):
        with self.subscriber() as messages:
            return {message.topic: bytes(message.payload) for message in messages if message.retain}

    def holds(self, topic, **fields):
        """Waits for a retained message with these values."""
        wait_for(lambda: fields.items() <= json.loads(self.retained().get(topic, "{}")).items(), self.retained)

    def says(self, topic, payload):
        """Waits for this retained message; with None, until there is none."""
        wait_for(lambda: self.retained().get(topic) == payload, self.retained)

    def mentions(self, text):
        return [topic for topic, payload in self.retained().items() if text in topic or text.encode() in payload]


def events_in(messages):
    return [json.loads(message.payload) for message in list(messages) if message.topic.endswith("/event")]


class Request(NamedTuple):
    headers: dict
    content: bytes
    status: int

    def verified(self, secret=SECRET):
        return standardwebhooks.Webhook(secret).verify(self.content, self.headers)


class Endpoint(ThreadingHTTPServer):
    """`answer` gets each body, and gives a status, or a status and headers. Until `listen`, it refuses connections."""

    def __init__(self, answer=lambda body: 204, certificate=None):
        super().__init__(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self.server_bind()
        self.answer, self.requests, self._thread = answer, [], None
        self.url = f"http{'s' if certificate else ''}://127.0.0.1:{self.server_port}/hooks/t0ken"
        self.hook = {"url": self.url, "secret": SECRET}
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)

    def listen(self):
        self.server_activate()
        self._thread = threading.Thread(target=self.serve_forever, args=[0.02])
        self._thread.start()
        return self

    def taken(self, least):
        """Waits for this many, and gives the `data` of all, their signatures checked."""
        wait_for(lambda: sum(request.status < 300 for request in self.requests) >= least, lambda: self.requests)
        return [request.verified()["data"] for request in self.requests if request.status < 300]

    def server_close(self):
        if self._thread:
            self.shutdown()
        super().server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        content = self.rfile.read(int(self.headers["content-length"]))
        answer = self.server.answer(json.loads(content))
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        self.server.requests.append(Request(dict(self.headers), content, status))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
