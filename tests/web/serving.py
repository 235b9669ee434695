import subprocess
from contextlib import contextmanager

from tests.support import STREAMPROC

TOKEN, PASSWORD = "the-token", "the pässword"
ODD_NAME = '<b>=1+1 "Zoë"/..'


@contextmanager
def serving(*arguments, **options):
    """`streamproc serve` on a free port. The process has `link` and `address`; once stopped, `messages`."""
    command = [*STREAMPROC, "serve", "--port", "0", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8", **options)
    try:
        process.link = process.stdout.readline().strip()
        assert process.link, process.stderr.read()
        process.address = process.link.partition("/?")[0]
        yield process
    finally:
        process.terminate()
        process.messages = "".join(process.communicate(timeout=60))
    assert "Traceback" not in process.messages, process.messages
