"""Positions in a video, as people read them."""


def timecode(seconds: float) -> str:
    """`1:02.5`, or `3:01:02.5` from an hour on."""
    minutes, tenths = divmod(round(seconds * 10), 600)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{tenths / 10:04.1f}" if hours else f"{minutes}:{tenths / 10:04.1f}"
