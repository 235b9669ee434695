"""`serve`."""

import signal
import sys
from typing import Annotated

import typer

from streamproc.cli.options import Data, Models, config_file, library_for
from streamproc.cli.terminal import say
from streamproc.settings.web import HOST, PORT


def serve(
    context: typer.Context,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help=f"0 is any free port. [default: {PORT}]")
    ] = None,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help=f"0.0.0.0 lets other machines connect. [default: {HOST}]")
    ] = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Serve a web page to see, name and correct people.

    It prints a link that logs in. STREAMPROC_TOKEN sets the bearer token of the JSON API.
    """
    from streamproc.web import server

    def ready(link: str) -> None:
        say(f"Serving {library.folder}. Open this link; Ctrl-C stops.")
        print(link, flush=True)

    library = library_for(context, data, models)
    # The server raises the signal again once it has shut down.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    server.serve(library, config_file(context), host=host, port=port, on_ready=ready)
