"""The numbers of MQTT and webhooks. docs/connections.md gives the methods."""

# Both

WAITING_EVENTS = 1000
"""In memory, for each notifier, while its broker or the library is away. Then the oldest are dropped and counted."""
MAX_COOLDOWN_S = 86_400
OPEN_VISITS = 20_000
"""That a filter keeps in mind. The bound matters only if `ended` events are lost."""
REPEATED_NOTICE_S = 600.0
"""The same trouble is logged no more often."""
FAREWELL_S, CLOSING_S = 1.5, 3.0
"""A stopping `watch` gives its last events the first to be delivered, and a notifier the second to stop."""

# MQTT

BROKER_TIMEOUT_S = 10.0
"""To connect, and from one acknowledgement to the next."""
KEEPALIVE_S = 20
"""A broker publishes the last will after one and a half times this of silence."""
RECONNECT_S = 0.5, 10.0
"""The first and the longest wait between attempts."""
POLL_S = 0.05
"""The longest that an event waits for the thread that publishes it."""
STALE_EVENT_S = 120.0
"""An event that has waited this long for the broker is dropped: automations take an event to mean now."""
ROSTER_S = 1.0
"""How often the library is asked who is enrolled, and whether anyone was forgotten."""
LAST_SEEN_S = 60.0
"""How often it is asked where they were last seen, which reads every camera track, and brings in corrections."""
SILENT_CAMERA_DAYS = 7
"""A camera that is not in the configuration keeps its entities until it has been silent for this long."""
PICTURE_DAYS = 7
"""A camera's retained picture is cleared after this long, so that no face stays for want of another visitor."""

# Webhooks

MAX_WEBHOOKS = 20
"""Each takes two threads."""
SECRET_BYTES = 24, 64
"""The least and the most that Standard Webhooks allows."""
REQUEST_TIMEOUT_S = 15.0
"""The least that Standard Webhooks recommends."""
RECEIVER_RETRY_S = 1, 2, 5, 10, 30, 60
"""The waits while a receiver is out of reach or busy; the last repeats. One delivery is tried for all."""
DELIVERY_RETRY_S = 5, 30, 300, 1800, 7200
"""The waits of one delivery that was refused or not answered; the last repeats. The others go on meanwhile."""
JITTER = 0.2
"""Each wait is longer by up to this share, so that retries do not come in step."""
MAX_RETRY_AFTER_S = 3600
OUTBOX_DAYS, OUTBOX_DELIVERIES, OUTBOX_BYTES = 3, 10_000, 100_000_000
"""For each receiver: a long weekend of a thousand visits a day. Beyond any of them the oldest are dropped."""
OUTBOX_RETRY_S, OUTBOX_TRIM_S = 2.0, 600.0
"""How soon a write that failed is tried again, and how often an idle outbox is checked for age."""
