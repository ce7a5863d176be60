"""Listen on an address, and decide from it who may come in."""

import contextlib
import ipaddress
import secrets
import socket
from collections.abc import Iterable
from typing import Self
from urllib.parse import quote

import uvicorn

from mcm.database import Database
from mcm.errors import Error, Invalid
from mcm.web.app import create_app
from mcm.web.guard import Access, host_in

_SHORTEST = 16  # token that a user may choose


class Server:
    """It takes connections as soon as it is made, and answers them in `run`. Jobs open `location` anew."""

    def __init__(
        self,
        db: Database,
        location: str | None,
        host: str,
        port: int,
        names: Iterable[str] = (),
        token: str | None = None,
    ) -> None:
        if token and len(token) < _SHORTEST:
            raise Invalid(
                f"$MCM_TOKEN needs {_SHORTEST} characters or more; without it, a token is made for you"
            )
        self._socket = _listen(host, port)
        address, port = ipaddress.ip_address(self._socket.getsockname()[0]), self._socket.getsockname()[1]
        names = list(map(host_in, names))
        self.is_shared = bool(names) or not address.is_loopback  # a proxy shares it too
        token = token or (secrets.token_urlsafe(24) if self.is_shared else None)
        own = socket.gethostname().lower() if address.is_unspecified else host_in(host)
        access = Access(
            frozenset([*names, own, *[f"{own}.local"] * address.is_unspecified]), token, self.is_shared
        )
        self.url = (
            f"http://{f'[{own}]' if ':' in own else own}:{port}/"
            + f"?token={quote(token or '', '')}" * bool(token)
        )
        # No access log: addresses hold tokens and listeners' links.
        self._server = uvicorn.Server(
            uvicorn.Config(
                create_app(db, location, access),
                log_level="error",
                access_log=False,
                server_header=False,
                ws="none",
                timeout_graceful_shutdown=2,
            )
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()

    def run(self) -> None:
        """Until Ctrl-C or `stop`."""
        with contextlib.suppress(KeyboardInterrupt):
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listening = socket.create_server((host.strip("[]"), port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0].lower()
        raise Error(
            f"cannot listen on port {port} of {host}: {reason}; choose another --port or --host"
        ) from None
    # Connections inherit it. Without it, an answer in two parts waits 40 ms for the first to be acknowledged.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening
