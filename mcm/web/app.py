"""The areas as one application, with a page for every error."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse, Response
from starlette.staticfiles import StaticFiles

from mcm.database import Database
from mcm.errors import BadAudio, Error, Invalid, NotComputed, NotFound, ReadOnly, Stale, one_line
from mcm.web import notes, pages
from mcm.web.areas import browse, descriptors, editing, evaluation, jobs, listener, listening, sweeps
from mcm.web.guard import Access, Guard
from mcm.web.jobs import Jobs
from mcm.web.memo import Memo, Pending
from mcm.web.site import Site

_KINDS: dict[type[Exception], tuple[int, str]] = {
    NotFound: (404, "Not found"),
    Invalid: (400, "That will not work"),
    Stale: (409, "Out of date"),
    NotComputed: (409, "Not computed yet"),
    ReadOnly: (403, "The database is read-only"),
    BadAudio: (415, "This cannot be played"),
    Exception: (500, "Something went wrong"),
}


def create_app(db: Database, location: str | None, access: Access) -> FastAPI:
    site = Site(db, Jobs(location), Memo(db), access.is_shared)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        logging.getLogger("mcm").addFilter(notes.divert)
        yield
        site.jobs.close()
        db.close()  # here, since after SIGTERM nothing else runs

    app = FastAPI(lifespan=lifespan, openapi_url=None, redirect_slashes=False)
    app.state.site = site
    for area in (browse, descriptors, editing, sweeps, jobs, evaluation, listening, listener):
        app.include_router(area.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (Error, OSError, MemoryError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    app.add_exception_handler(Pending, lambda *_: site.page("pending.html", 202))
    app.add_middleware(Guard, access=access)
    return app


def _explain(request: Request, error: Exception) -> Response:
    status, title = next(found for kind, found in _KINDS.items() if isinstance(error, kind))
    message, is_public = one_line(error), request.scope["path"].startswith(("/listen/", "/static/"))
    if isinstance(error, HTTPException):
        status, title = error.status_code, str(error.detail).capitalize()
        message = "Check the address, or go back" if status < 500 else message
    elif isinstance(error, RequestValidationError):
        status, title = _KINDS[Invalid]
        message = "; ".join(f"{each['loc'][1]}: {each['msg'].lower()}" for each in error.errors()[:3])
    elif is_public and not isinstance(error, Invalid | NotFound):  # it may name files or the database
        logging.getLogger("uvicorn.error").error("a listener's request failed: %s", message)
        message = (
            "The test cannot do that just now. Please try again, or tell the person who sent you the link"
        )
    if "text/plain" in request.headers.get("accept", ""):  # the pages' own script
        return PlainTextResponse(message.encode(errors="backslashreplace"), status)
    show = pages.public if is_public else request.app.state.site.page
    return show("error.html", status, title=title, message=message, is_public=is_public)
