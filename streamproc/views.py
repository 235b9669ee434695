"""The sides from which a head is seen, each known by its centre in degrees of yaw."""

from streamproc.settings import VIEW_DEGREES

VIEWS = range(-90, 91, VIEW_DEGREES)


def view_of(yaw: float) -> int:
    return round(yaw / VIEW_DEGREES) * VIEW_DEGREES
