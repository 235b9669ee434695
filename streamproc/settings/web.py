"""The web page and its API."""

HOST, PORT = "127.0.0.1", 8420

# Access

TOKEN_BYTES = 24
LINK_S = 15 * 60
"""How long the printed link logs in, when a token or a password is set. The link may end up in a log."""
SESSION_S, MAX_SESSIONS = 30 * 24 * 3600, 1000
WRONG_TRIES, WRONG_TRIES_S, REMEMBERED_CLIENTS = 20, 60, 10_000
"""One address may give this many wrong secrets in this time; and this many addresses are kept in mind."""
SHUTDOWN_S = 3
"""How long requests may take to end. A video that is playing never would."""

# Limits

MAX_UPLOAD_BYTES = 64_000_000
"""Above a 108-megapixel JPEG, which is about 35 MB."""
MAX_BODY_BYTES = 256_000
"""Of any request without a photo."""
PAGE_SIZE, MAX_PAGE_SIZE = 60, 500
PEOPLE_PAGE_SIZE = 24
"""Few enough that the unknown people, who come second, are never far down."""
MAX_PEOPLE_TOGETHER = 10
MAX_LANE_APPEARANCES = 3000
"""A timeline shows no more than a source's first so many: several for each pixel of its width."""

# What is shown

PHOTO_SIMILARITY = 0.4
"""The least cosine for a search by photo. It is below the bar for a name, since the user looks at the results."""
PHOTO_MATCHES = 2000
"""A search by photo gives the appearances of this many tracks at most, the most alike first."""
VIEWS_FROM_APPEARANCES = 300
"""A person's views are sought in their samples and in this many of their latest appearances."""
BARS_BY_DAY_UP_TO, BARS_BY_MONTH_UP_TO = 62, 5 * 366
"""Days from someone's first appearance to their last. Over a longer time, the chart has a bar for each year."""
SUGGESTIONS, LIVE_EVENTS = 6, 30
LIVE_REFRESH_S = 1.0
"""As often as a camera reports."""
CLIP_S = 8.0
"""The player asks for clips of this length: each is quick to make, and the next is made while it plays."""
