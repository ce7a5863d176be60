"""Find songs, hear them, see their neighbours, and save a result."""

import os
from typing import Annotated, Any

from fastapi import APIRouter, Form, Query
from starlette.responses import PlainTextResponse, Response

from mcm.database import check_name
from mcm.errors import Error, Invalid, NotComputed, NotFound, Stale
from mcm.web.pages import url
from mcm.web.site import Here, Site, go_to, watch

PAGE = 50  # songs
MAX_COLUMNS = 8  # measures side by side
_USUAL = ("sound", "timbre", "gaussian")
_EVERY = 10**8  # songs
_SHOWN_ANYWAY = ("title", "artist", "album", "genre", "year", "duration")

router = APIRouter()
Text = Annotated[str, Form()]


@router.get("/")
def songs(
    site: Here, q: str = "", sort: str = "", page: Annotated[int, Query(ge=1, le=10**7)] = 1
) -> Response:
    asked: dict[str, Any] = {"q": q, "sort": sort, "number": page, "size": PAGE}
    try:
        found = site.db.page(q, page, PAGE, sort=sort or None)
    except (Invalid, NotFound, Stale, NotComputed) as error:
        return site.page("songs.html", 400, **asked, error=error)
    values = {name: column for name, column in found.values.items() if name not in _SHOWN_ANYWAY}
    return site.page("songs.html", **asked, error=None, found=found, values=values)


@router.get("/count")
def count(site: Here, q: str = "") -> Response:
    """Asked for after the page, which need not wait for a look at every song."""
    return PlainTextResponse(f"of {site.db.count(q):,}")


@router.get("/songs/{id}")
def song(
    site: Here,
    id: int,
    by: Annotated[list[str] | None, Query(max_length=MAX_COLUMNS)] = None,
    truth: str | None = None,
    k: Annotated[int, Query(ge=1, le=100)] = 10,
) -> Response:
    found, measures, truths = site.db.song(id), site.db.measures(), site.truths()
    measures.sort(key=lambda name: (_USUAL.index(name) if name in _USUAL else len(_USUAL), "__" in name))
    truth = next(iter(truths), "") if truth is None else truth
    chosen = by or [name for name in measures if name != "profile" or "sound" not in measures][:3]
    return site.page(
        "song.html",
        song=found,
        values={name: value for name, value in site.db.values(id).items() if name not in _SHOWN_ANYWAY},
        columns={name: _column(site, id, name, truth, k) for name in chosen},
        measures=list(dict.fromkeys([*measures, *chosen])),
        truths=truths,
        truth=truth,
        k=k,
    )


def _column(site: Site, id: int, measure: str, truth: str, k: int) -> dict[str, Any]:
    """One measure that is stale does not hide the others."""
    try:
        return {"hits": site.db.hits(id, measure, truth=truth or None, k=k), "error": None}
    except Error as error:
        return {"hits": [], "error": error}


@router.get("/songs/{id}/audio")
@router.head("/songs/{id}/audio")
def audio(site: Here, id: int) -> Response:
    return site.audio(id)


@router.get("/playlist.m3u")
def playlist(site: Here, q: str = "", sort: str = "") -> Response:
    found = site.db.page(q, 1, _EVERY, sort=sort or None).songs
    text = site.db.playlist(songs=found, length=_EVERY, duplicates=True).m3u()
    attachment = {"Content-Disposition": 'attachment; filename="playlist.m3u"'}
    return Response(text.encode(errors="surrogateescape"), headers=attachment, media_type="audio/x-mpegurl")


@router.post("/sets")
def save_set(site: Here, name: Text, q: Text = "", add: Annotated[bool, Form()] = False) -> Response:
    if name in site.db.sets.sizes() and not add:
        raise Invalid(f"the set {name} exists already; choose another name, or ask to add to it")
    site.db.sets.add(name, q)
    return go_to("/", q=f"set:{name}")


@router.post("/copies")
def save_database(site: Here, name: Text, q: Text = "") -> Response:
    """A page chooses only the name: the file goes beside the database, or else where the server started."""
    check_name(name)
    folder = "" if "://" in site.db.name else os.path.dirname(site.db.name)
    if os.path.lexists(path := os.path.abspath(os.path.join(folder, f"{name}.db"))):
        raise Invalid(f"{path} exists already; choose another name")
    return watch(site.jobs.start(f"Copy to {name}.db", url("/", q=q), "copy", path=path, query=q))
