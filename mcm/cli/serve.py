"""The command that opens the Music Browser."""

import os
from importlib.util import find_spec

import click

from mcm.cli.options import connect
from mcm.cli.output import say
from mcm.errors import needs_extra


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="N",
    help="0 takes a free one.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="Beyond loopback, a token is needed.",
)
@click.option(
    "--allow-host",
    multiple=True,
    metavar="NAME",
    help="Another name that it is reached by, as through a proxy.",
)
def serve(port: int, host: str, allow_host: tuple[str, ...]) -> None:
    """Browse, listen, manage Fields, read evaluations and run listening tests in a web browser.

    Example: mcm serve --port 8080
    """
    if not all(map(find_spec, ("fastapi", "python_multipart", "uvicorn"))):
        raise needs_extra("the browser", "web")
    from mcm.web.server import Server

    db, location = connect(), click.get_current_context().obj
    with Server(db, location, host, port, allow_host, os.environ.get("MCM_TOKEN")) as server:
        say(f"serving {db.name}; stop with Ctrl-C")
        if server.is_shared:
            say("this token opens the whole database; listeners need only their test's link")
        print(server.url, flush=True)
        server.run()
