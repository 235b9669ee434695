"""URL templates that open the user's recorder at the moment of an appearance."""

import re
from datetime import UTC, datetime
from urllib.parse import quote

FIELDS = "camera", "start", "end", "start_ms", "end_ms", "local", "utc"
_FIELD = re.compile(r"\{([^{}:]*)(?::([^{}]*))?\}")
_SECRET = re.compile(r"^[^/]*//[^/]*@|(pass(word|wd)?|pwd|token|secret)=", re.IGNORECASE)


def check_template(template: str) -> str:
    """Raises `ValueError`, which does not repeat the template."""
    if not re.match(r"(https?|rtsps?)://", template, re.IGNORECASE):
        raise ValueError("must begin with http://, https:// or rtsp://")
    if _SECRET.search(template):
        raise ValueError("holds a login, which would be stored and shown with every appearance; leave it out")
    if any(field not in FIELDS for field, _ in _FIELD.findall(template)) or "{" in _FIELD.sub("", template):
        raise ValueError(f"has an unknown field in braces; use {', '.join(f'{{{field}}}' for field in FIELDS)}")
    return template


def link_to(template: str | None, camera: str, start: float, end: float) -> str | None:
    if template is None:
        return None
    utc = datetime.fromtimestamp(int(start), UTC)
    plain = {"camera": camera, "start": int(start), "end": int(end) + 1}
    plain |= {"start_ms": int(start * 1000), "end_ms": int(end * 1000)}

    def filled(match: re.Match[str]) -> str:
        field, layout = match.groups()
        if field in plain:
            return quote(str(plain[field]), safe="")
        moment = utc if field == "utc" else utc.astimezone()
        return quote(moment.strftime(layout) if layout else moment.isoformat(), safe="/:")

    return _FIELD.sub(filled, template)
