"""Writing videos, subtitles, sidecars and copies of the data."""

from typing import TYPE_CHECKING

from streamproc.api.base import Base

if TYPE_CHECKING:
    pass


class Exporting(Base):
    pass
