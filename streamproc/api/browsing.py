"""The library a page at a time, as the web page shows it."""

from typing import TYPE_CHECKING

from streamproc.api.base import Base

if TYPE_CHECKING:
    pass


class Browsing(Base):
    pass
