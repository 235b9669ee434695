"""One connection to the broker, served by the thread that uses it.

It is never reconnected: paho would send again what was in flight, which may be about someone forgotten since.
"""

import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from streamproc.config.connections import Mqtt
from streamproc.errors import StreamprocError
from streamproc.outputs.notifiers.health import why_unreachable
from streamproc.settings import connections as settings

_PORTS = {"mqtt": 1883, "mqtts": 8883}


class BrokerError(StreamprocError):
    """The message holds neither the broker's address nor the login."""


class Broker:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._answer: ReasonCode | None = None
        self._unacknowledged, self._heard = 0, 0.0
        self.retained: dict[str, bytes] = {}
        """What the broker holds, as far as we know from our subscriptions and our own messages."""
        self.echoed: set[str] = set()
        """The topics on which a new message has come."""
        client.on_connect, client.on_message, client.on_publish = self._on_answer, self._on_message, self._on_taken

    def subscribe(self, filters: list[str]) -> None:
        self._client.subscribe([(one, 0) for one in filters])

    def publish(self, topic: str, payload: bytes, retain: bool = False) -> None:
        self._unacknowledged += 1
        self._client.publish(topic, payload, qos=1, retain=retain)

    def retain(self, topic: str, payload: bytes) -> None:
        """Publishes only a change. An empty payload clears the topic."""
        if self.retained.get(topic, b"") != payload:
            self.publish(topic, payload, retain=True)
        self.retained[topic] = payload
        if not payload:
            del self.retained[topic]

    def flush(self) -> None:
        self.serve_until(lambda: not self._unacknowledged)

    def serve(self) -> None:
        if self._client.loop(settings.POLL_S) and not (self._answer and self._answer.is_failure):
            raise BrokerError(
                "the connection to the broker was lost. If that goes on, check the scheme and the port, "
                "and that no other `watch` has the same `topic`."
            )

    def serve_until(self, is_done: Callable[[], object]) -> None:
        self._heard = time.monotonic()
        while not is_done():
            if time.monotonic() - self._heard > settings.BROKER_TIMEOUT_S:
                raise BrokerError("the broker does not answer.")
            self.serve()

    def refusal(self) -> str | None:
        """Waits for the answer to the login."""
        self.serve_until(lambda: self._answer)
        return str(self._answer).lower() if self._answer and self._answer.is_failure else None

    def _on_answer(self, _client: Client, _data: object, _flags: object, answer: ReasonCode, _more: object) -> None:
        self._answer = answer

    def _on_message(self, _client: Client, _data: object, message: MQTTMessage) -> None:
        self._heard = time.monotonic()
        if message.retain:
            self.retained.setdefault(message.topic, bytes(message.payload))
        else:
            self.echoed.add(message.topic)

    def _on_taken(self, *_: object) -> None:
        self._heard = time.monotonic()
        self._unacknowledged -= 1


@contextmanager
def connected(mqtt: Mqtt, client_id: str, status_topic: str | None = None) -> Iterator[Broker]:
    """Raises `BrokerError`. Unless the block runs to its end, the broker sets the status to `offline`."""
    for password in mqtt.broker.passwords or [None]:
        client = _opened(mqtt, client_id, password, status_topic)
        try:
            broker = Broker(client)
            if not (refusal := broker.refusal()):
                yield broker
                broker.flush()
                client.disconnect()
                return
        finally:
            if socket := client.socket():
                socket.close()
            # Paho closes its other sockets when it is freed, which these would put off.
            client.on_connect = client.on_message = client.on_publish = None
    raise BrokerError(f"the broker refuses us ({refusal}). Check `user` and `password`.")


def _opened(mqtt: Mqtt, client_id: str, password: str | None, status_topic: str | None) -> Client:
    address = mqtt.broker
    client = Client(CallbackAPIVersion.VERSION2, client_id, reconnect_on_failure=False)
    client.connect_timeout = settings.BROKER_TIMEOUT_S
    client.username_pw_set(address.user or None, password)
    if status_topic:
        client.will_set(status_topic, "offline", qos=1, retain=True)
    try:
        if address.scheme == "mqtts":
            client.tls_set_context(ssl.create_default_context(cafile=mqtt.certificate))
        port = urlsplit(f"//{address.place}").port or _PORTS[address.scheme]
        client.connect(address.host, port, settings.KEEPALIVE_S)
    except (OSError, UnicodeError) as error:
        raise BrokerError(f"the broker is out of reach: {why_unreachable(error)}.") from None
    return client
