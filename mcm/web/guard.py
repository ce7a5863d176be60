"""What every request must pass before any page sees it."""

import hmac
import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mcm.executables import approvals
from mcm.hashing import digest
from mcm.web import notes, pages

MAX_BODY, MAX_ADDRESS = 1 << 20, 1 << 15  # bytes
_PUBLIC = ("/listen/", "/static/")  # a listener's link carries its own secret
_STORING = "/evaluation"  # pages that write, if only scores
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
}


@dataclass(frozen=True)
class Access:
    """`hosts` are the names that it answers to, besides localhost and plain addresses."""

    hosts: frozenset[str] = frozenset()
    token: str | None = None
    is_shared: bool = False

    def knows(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but cannot make an address its own."""
        try:
            return ipaddress.ip_address(host).is_loopback or self.is_shared or host in self.hosts
        except ValueError:
            return host == "localhost" or host in self.hosts


def host_in(authority: str) -> str:
    """Without its port, in lower case. Empty if it is malformed."""
    try:
        return str(ipaddress.ip_address(authority))
    except ValueError:
        pass
    try:
        return urlsplit(authority if "//" in authority else f"//{authority}").hostname or ""
    except ValueError:
        return ""


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access
        self._cookie = f"mcm_{digest('cookie', access.token)[:8]}"  # servers on one host share their cookies

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, authoring = Request(scope), approvals.may_author.set(False)
        try:
            with notes.collected():
                answer = _too_large(request) or self._foreign(request) or self._locked(request) or self._app
                return await answer(scope, receive, send_guarded)
        finally:
            approvals.may_author.reset(authoring)

    def _foreign(self, request: Request) -> Response | None:
        headers, reads = request.headers, request.method in ("GET", "HEAD")
        host = headers.get("host", "")
        if any(sign in host for sign in "/@?#\\") or not self._access.knows(host_in(host)):
            return PlainTextResponse("This server does not answer to that name; see --allow-host.", 400)
        if origin := headers.get("origin"):
            # A proxy may put its own target in Host, and then the browser's word counts.
            is_own = origin.lower() in (f"{scheme}://{host.lower()}" for scheme in ("http", "https")) or (
                headers.get("sec-fetch-site") == "same-origin" and host_in(origin) in self._access.hosts
            )
        else:
            is_own = headers.get("sec-fetch-site", "none") in ("same-origin", "none")
        if is_own:
            return None
        if origin or not reads or headers.get("sec-fetch-dest") != "document":
            return PlainTextResponse("Other sites may not use this server.", 403)
        if request.scope["path"].startswith(_STORING):  # a plain link may open any other page
            return pages.public("arrival.html", 403, address=f"?{request.url.query}")
        return None

    def _locked(self, request: Request) -> Response | None:
        if (token := self._access.token) is None or request.scope["path"].startswith(_PUBLIC):
            return None

        def matches(offered: str | None, wanted: str) -> bool:
            return hmac.compare_digest(digest(offered), digest(wanted))

        if request.method == "GET" and matches(request.query_params.get("token"), token):
            response = RedirectResponse("/", 303)  # so that the token does not stay in the address bar
            is_secure = request.scope["scheme"] == "https"
            response.set_cookie(self._cookie, digest(token), httponly=True, secure=is_secure, samesite="lax")
            return response
        if matches(request.cookies.get(self._cookie), digest(token)) or matches(
            request.headers.get("authorization"), f"Bearer {token}"
        ):
            return None
        return pages.public("token.html", 401, is_wrong="token" in request.query_params)


def _too_large(request: Request) -> Response | None:
    if len(request.scope["path"]) + len(request.scope["query_string"]) > MAX_ADDRESS:
        return PlainTextResponse(f"An address may have {MAX_ADDRESS:,} bytes at most.", 414)
    if "transfer-encoding" in request.headers:
        return PlainTextResponse(f"A request must state its length, of {MAX_BODY:,} bytes at most.", 411)
    if int(request.headers.get("content-length", 0)) > MAX_BODY:
        return PlainTextResponse(f"A request may have {MAX_BODY:,} bytes at most.", 413)
    return None
