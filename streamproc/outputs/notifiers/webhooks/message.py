"""A webhook's body, and its signature."""

import hmac
import json
from base64 import b64encode
from collections.abc import Iterable
from datetime import UTC, datetime

from streamproc.events import Event
from streamproc.library.outbox import Delivery
from streamproc.outputs.listings import event_record


def delivery_of(id_: str, event: Event) -> Delivery:
    body = {
        "type": f"{'appearance' if event.visit else 'camera'}.{event.kind}",
        "timestamp": datetime.fromtimestamp(event.time, UTC).isoformat(timespec="milliseconds"),
        "data": event_record(event),
    }
    return Delivery(id_, json.dumps(body), event.picture)


def content_of(delivery: Delivery) -> bytes:
    """The picture joins the body only now, so that `forget` can take it out of the outbox."""
    body = json.loads(delivery.body)
    body["data"]["picture"] = b64encode(delivery.picture).decode() if delivery.picture else None
    return json.dumps(body, separators=(",", ":")).encode()


def signed_headers(keys: Iterable[bytes], id_: str, timestamp: int, content: bytes) -> dict[str, str]:
    signed = f"{id_}.{timestamp}.".encode() + content
    signatures = (b64encode(hmac.digest(key, signed, "sha256")).decode() for key in keys)
    return {
        "webhook-id": id_,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": " ".join(f"v1,{signature}" for signature in signatures),
    }
