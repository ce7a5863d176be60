"""Make listening tests, and read what they found."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request
from pydantic import BaseModel
from starlette.responses import Response

from mcm.errors import Error
from mcm.web.site import Here, Site, go_to

router = APIRouter(prefix="/listening")


class Wanted(BaseModel):
    name: str = ""
    measure: list[str] = []
    songs: str = ""
    seeds: int = 10
    k: int = 3
    random: int | Literal[""] = ""
    excerpt: float = 30
    same_artist: bool = False


def _overview(site: Site, wanted: Wanted, error: Error | None = None) -> Response:
    return site.page(
        "listening/tests.html",
        400 if error else 200,
        tests=[test.overview for test in site.db.listening_tests.values()],
        measures=site.db.measures(),
        sets=list(site.db.sets),
        wanted=wanted,
        error=error,
    )


@router.get("")
def tests(site: Here, songs: str = "") -> Response:
    return _overview(site, Wanted(songs=songs))


@router.post("")
def add(site: Here, wanted: Annotated[Wanted, Form()]) -> Response:
    options = wanted.model_dump(exclude={"name", "measure"})
    options |= {"songs": wanted.songs.strip() or None, "excerpt": wanted.excerpt or None}
    options |= {"random": None} if wanted.random == "" else {}
    try:
        site.db.listening_tests.add(wanted.name, *wanted.measure, **options)
    except Error as error:
        return _overview(site, wanted, error)
    return go_to(f"/listening/{wanted.name}")


@router.get("/{name}")
def results(site: Here, request: Request, name: str) -> Response:
    test = site.db.listening_tests[name]
    return site.page(
        "listening/test.html",
        test=test.overview,
        origin=str(request.base_url).rstrip("/"),
        is_shared=site.is_shared,
        scores=test.scores(),
        listeners=test.listeners(),
    )


@router.get("/{name}/answers.csv")
def answers(site: Here, name: str) -> Response:
    text = site.db.listening_tests[name].answers().render("csv")
    attachment = {"Content-Disposition": 'attachment; filename="answers.csv"'}
    return Response(text.encode("utf-8-sig", "backslashreplace"), headers=attachment, media_type="text/csv")


@router.post("/{name}/evaluate")
def evaluate(site: Here, name: str) -> Response:
    test = site.db.listening_tests[name]
    test.similarity.compute()
    made = test.overview
    return go_to(
        "/evaluation",
        truth=test.similarity.name,
        within=made.among,
        exclude="none" if made.same_artist else "artist",
    )


@router.post("/{name}/state")
def open_or_close(site: Here, name: str, is_open: Annotated[bool, Form()]) -> Response:
    site.db.listening_tests[name].is_open = is_open
    return go_to(f"/listening/{name}")


@router.post("/{name}/drop")
def drop(site: Here, name: str) -> Response:
    site.db.listening_tests[name].drop()
    return go_to("/listening")
