"""The `mqtt` and `webhooks` sections."""

from streamproc.config.section import Section


class Mqtt(Section):
    pass


class Webhook(Section):
    pass
