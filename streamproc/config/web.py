"""The `web` section."""

from streamproc.config.section import Section


class Web(Section):
    pass
